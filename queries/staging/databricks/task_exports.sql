select
    'databricks' as platform,
    workspace_id,
    first_at as from_at,
    last_at as to_at,
    case when is_cut_off then 'cut off' else 'whole' end as completeness
from exports.extents
where source = 'system.lakeflow.job_task_run_timeline'
