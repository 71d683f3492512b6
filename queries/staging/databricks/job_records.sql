select
    'databricks' as platform,
    workspace_id,
    job_id,
    recorded_at,
    0 as snapshot,
    name,
    'job' as job_type,
    is_deleted,
    trigger_count,
    coalesce(trigger_count > 1, trigger_type = 'MULTIPLE') as is_multiple,
    tags,
    run_as_user_name as run_as
from databricks_job_rows
