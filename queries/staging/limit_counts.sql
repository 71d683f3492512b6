/*
summary = "How much is used of each limit in a limits.toml."
grain = "limit and what it binds"
*/
create table limit_counts (
    platform string,
    workspace_id string,
    job_id string comment 'Null for a limit on a workspace or account',
    trigger_name string,
    limit_name string,
    used bigint,
    in_doubt bigint comment 'The part of used to which the limit may not apply',
    doubt string comment 'What is not known, and the export that would tell'
)
