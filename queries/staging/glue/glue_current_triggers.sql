/*
summary = "The Glue triggers that exist now, as they were exported."
grain = "trigger"
view = true
*/
select exported.*, platform, trigger_name, first_job_id, kind
from exports.glue_triggers as exported
join current_listed_triggers as listed
    on platform = 'glue'
    and exported.workspace_id = listed.workspace_id
    and name = trigger_name
    and exported.snapshot = listed.snapshot
