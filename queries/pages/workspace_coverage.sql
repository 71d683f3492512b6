/*
summary = "A missing run counts as missed only in covered time. Jobs whose trigger is not recorded have no due times."
*/
with covered as (
    select platform, workspace_id, min(from_at) as from_at, max(to_at) as to_at,
        count(*) - greatest(count(distinct job_id), 1) as holes
    from coverage
    group by platform, workspace_id
),
ran as (
    select platform, workspace_id, max(last_started_at) as last_run_at from active_hours group by platform, workspace_id
),
listed as (
    select platform, workspace_id, count(*) as jobs, count_if(trigger_count is null) as unrecorded
    from jobs
    group by platform, workspace_id
),
places as (
    select platform, workspace_id from listed union select platform, workspace_id from ran
)
select
    coalesce(workspace_name, workspace_id) as workspace,  -- Workspace
    platform,  -- Platform
    jobs,  -- Jobs
    unrecorded,  -- Trigger not recorded
    from_at,  -- Covered from
    to_at,  -- Covered to
    holes,  -- Holes
    seconds_between(last_run_at, (select as_of from as_of)) as behind_seconds  -- Last run, before data ends
from places
left join listed using (platform, workspace_id)
left join ran using (platform, workspace_id)
left join covered using (platform, workspace_id)
left join workspace_records using (platform, workspace_id)
order by behind_seconds desc, workspace
