with waiting as (
    select job_key, version, condition, upstream_jobs
    from trigger_versions
    where platform = 'databricks' and size(upstream_jobs) > 0
),
placed as (
    select job_key, platform, workspace_id, condition, upstream_jobs
    from waiting
    join job_versions using (job_key, version)
)
select distinct
    job_key,
    job_key(platform, coalesce(nullif(upstream.workspace_id, ''), workspace_id), upstream.job_id) as upstream_job_key,
    case coalesce(condition, 'SUCCESS')
        when 'SUCCESS' then array('succeeded')
        when 'FAILED' then array('failed', 'timed_out')
        else array('succeeded', 'failed', 'timed_out', 'cancelled')
    end as outcomes,
    false as needs_all,
    true as follows_manual_runs
from placed
lateral view explode(upstream_jobs) listed as upstream
