/*
summary = "The completions that a job's triggers wait for, or once did."
grain = "job, trigger, upstream job and outcome"
*/
create table job_waits (
    job_key bigint,
    trigger_name string comment 'On platforms that name their triggers',
    scope string comment 'The upstream run must have been started in the same one; null: anywhere',
    upstream_job_key bigint,
    outcomes array<string> comment 'One of which the upstream run must have',
    needs_all boolean comment 'The trigger waits for all its upstream jobs, not for any',
    follows_manual_runs boolean
)
