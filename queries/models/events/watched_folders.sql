/*
summary = "Every folder that a Databricks trigger watches or has watched."
grain = "folder"
view = true
*/
select url as watched_folder from file_events where kind = 'file_arrival' and url is not null
union
select watched_folder from event_trigger_spans where platform = 'databricks' and watched_folder is not null
