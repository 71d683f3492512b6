/*
summary = "Stretches in which, for a reason peculiar to a source, a due time with no run proves nothing."
grain = "job and stretch"
*/
create table stated_doubts (
    platform string,
    workspace_id string,
    job_id string,
    from_at timestamp comment 'Null: since ever',
    to_at timestamp comment 'Null: for ever',
    reason string
)
