select 'glue' as platform, workspace_id, name as job_id, max_concurrent_runs, is_queue_enabled
from exports.glue_jobs
qualify row_number() over (partition by workspace_id, name order by snapshot desc) = 1
