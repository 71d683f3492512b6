/*
summary = "The stretches of time that exports of task runs span."
grain = "export and workspace"
view = true
*/
create table task_exports (
    platform string,
    workspace_id string,
    from_at timestamp,
    to_at timestamp,
    completeness string comment 'whole, or cut off at a row limit'
)
