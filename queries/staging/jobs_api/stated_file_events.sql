/*
needs = ["job_settings"]
*/
-- Table triggers have no path to tell them apart, so two on one job must agree.
select platform, workspace_id, job_id, kind, path, bool_and(has_file_events) as has_file_events
from api_trigger_states
where has_file_events is not null
group by all
having count(distinct has_file_events) = 1
