/*
needs = ["listings"]
*/
with schedules_by_version as (
    select
        platform,
        workspace_id,
        job_id,
        snapshot,
        array_join(
            array_sort(collect_set(case when not (is_deleted or coalesce(is_paused, false)) then cron_expression end)), '|'
        ) as active_schedules
    from listed_job_versions
    left join (
        select platform, workspace_id, trigger_name, snapshot as trigger_snapshot, is_paused, cron_expression
        from listed_trigger_versions
    ) as versions using (platform, workspace_id, trigger_name, trigger_snapshot)
    group by all
),
changes as (
    select *
    from schedules_by_version
    qualify active_schedules <> lag(active_schedules) over (partition by platform, workspace_id, job_id order by snapshot)
)
select
    platform,
    workspace_id,
    job_id,
    changed_after_at as from_at,
    changed_by_at as to_at,
    'its schedule changed between two exports, at a time that is not recorded' as reason
from changes
join listing_times using (platform, workspace_id, snapshot)
