/*
summary = "Each limit in each workspace, the fullest first. Click a limit on single jobs to open the job that is nearest to it."
*/
with fullest as (
    select platform, workspace_id, limit_name, about, allowed, source, stated_on, max(used) as used,
        max_by(job_id, used) as job_id, max_by(doubt, used) as doubt
    from limit_usage
    group by all
)
select
    about,  -- Limit
    coalesce(workspace_name, workspace_id) as workspace,  -- Workspace
    used,  -- Used
    allowed,  -- Allowed
    try_divide(used, allowed) as used_share,  -- Share
    stated_on,  -- As of
    source as source_url,  -- Source
    coalesce(doubt, '') as doubt,  -- In doubt
    limit_name, platform, workspace_id, job_id
from fullest
left join workspace_records using (platform, workspace_id)
order by used_share desc, limit_name, workspace_id
