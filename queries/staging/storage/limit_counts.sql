select
    platform,
    workspace_id,
    concat(kind, '_jobs_without_file_events') as limit_name,
    count(distinct job_id) as used,
    count(distinct job_id) as in_doubt,
    'whether file events are on is not known; the external locations export would tell' as doubt
from triggers
where platform = 'databricks' and kind in ('file_arrival', 'table_update')
group by platform, workspace_id, kind
