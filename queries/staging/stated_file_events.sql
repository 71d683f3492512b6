/*
summary = "Whether a trigger uses file events, where its platform says so outright. It wins over what locations imply."
grain = "job and trigger"
*/
create table stated_file_events (
    platform string,
    workspace_id string,
    job_id string,
    kind string comment 'file_arrival or table_update',
    path string comment 'The watched folder as written in the trigger; null for a table trigger',
    has_file_events boolean
)
