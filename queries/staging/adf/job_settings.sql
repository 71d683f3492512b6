/*
needs = ["adf_pipelines"]
*/
-- A pipeline that is at its limit queues further runs.
select 'adf' as platform, workspace_id, name as job_id, concurrency as max_concurrent_runs, true as is_queue_enabled
from adf_current_pipelines
