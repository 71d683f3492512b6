/*
summary = "The ways in which one job's runs start another's, by the triggers that are active now."
grain = "upstream job, downstream job and way"
*/
create table job_links (
    upstream_job_key bigint,
    job_key bigint comment 'The job that is started',
    trigger_name string comment 'On platforms that name their triggers',
    via string comment 'table, path or completion',
    through string comment 'The table or path; for a completion, the state that is waited for',
    scope string comment 'Links lead on to each other only within one scope, such as a Glue workflow; null: everywhere',
    needs_more boolean comment 'True where this alone does not start the job, which also waits for other tables or jobs'
)
