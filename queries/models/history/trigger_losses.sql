/*
summary = "Pauses and removals, each with the change that undid it."
grain = "pause or removal"
*/
with losses as (
    select * from trigger_differences where change in ('paused', 'removed')
),
returns as (
    select
        comeback.job_key,
        comeback.version,
        comeback.changed_at,
        comeback.change,
        comeback.kind,
        comeback.trigger_name,
        coalesce(comeback.settings_before, comeback.settings_after) as settings,
        count(losses.job_key) > 0 as is_recognised
    from trigger_differences as comeback
    left join losses
        on comeback.job_key = losses.job_key
        and losses.version < comeback.version
        and coalesce(comeback.settings_before, comeback.settings_after)
            = coalesce(losses.settings_after, losses.settings_before)
    where comeback.change = 'resumed' or (comeback.change = 'added' and not comeback.is_paused)
    group by all
),
-- Triggers have no ids. A loss is undone by the return of the same settings or, if the trigger was edited
-- meanwhile, of any of its kind that is not the return of another.
undone as (
    select change_key, min(returns.changed_at) as returned_at
    from losses
    join returns on losses.job_key = returns.job_key and losses.kind = returns.kind
    where returns.version > losses.version
        and losses.trigger_name is not distinct from returns.trigger_name
        and (
            returns.settings = coalesce(losses.settings_after, losses.settings_before)
            or (not is_recognised and (returns.change = 'resumed' or losses.change = 'removed'))
        )
    group by change_key
),
-- Nothing is lost while an identical trigger stays active.
twinned as (
    select change_key, true as has_twin
    from losses
    left semi join trigger_versions as twin
        on losses.job_key = twin.job_key
        and losses.version = twin.version
        and settings_before = twin.settings
        and twin.trigger_name is null
        and not coalesce(twin.is_paused, false)
    where settings_before <> kind and not was_paused
),
deletions as (
    select job_key, recorded_at as deleted_at from job_versions where is_deleted and replaced_at is null
),
ended as (
    select
        losses.*,
        case when has_twin then changed_at else returned_at end as undone_at,
        case
            when has_twin then changed_at else greatest(changed_at, least(returned_at, deleted_at, as_of))
        end as lost_until_at
    from losses
    left join undone using (change_key)
    left join twinned using (change_key)
    left join deletions using (job_key)
    cross join as_of
)
select change_key, changed_at, undone_at, lost_until_at, was_paused, schedule_key, cron_dialect, cron_expression,
    timezone, interval_seconds
from ended
join trigger_versions
    on ended.job_key = trigger_versions.job_key
    and previous_version = trigger_versions.version
    and position_before = trigger_versions.position
