/*
summary = "Pauses and removals that nothing has undone, with the runs that the kind of trigger had started."
grain = "pause or removal"
*/
with standing as (
    select *, endswith(before, ' (paused)') as was_paused
    from trigger_changes
    where change in ('paused', 'removed') and undone_at is null
    -- Clearing away a trigger that was never seen active loses nothing.
    qualify not was_paused
        or count_if(change = 'paused') over (partition by job_key, trigger_name, kind order by changed_at) > 0
),
counted as (
    select
        standing.platform,
        standing.workspace_id,
        standing.job_id,
        standing.job_key,
        trigger_name,
        kind,
        change,
        changed_at,
        before,
        case when not was_paused then runs_lost end as runs_lost,
        count(run_id) as earlier_runs,
        max(started_at) as last_started_at
    from standing
    left join runs on standing.job_key = runs.job_key and kind = trigger_kind and started_at <= changed_at
    group by all
)
select
    counted.*,
    case
        when earlier_runs > 0 then true
        -- An old loss that predates the runs is taken to be meant.
        when coalesce(changed_at > starts_at, false) or changed_at < (select from_at from audit_window) then false
    end as had_been_running,
    concat_ws(
        '; ',
        concat('"', before, '" was ', change, ' on ', utc_minute(changed_at)),
        coalesce(
            concat('it had started ', counted(earlier_runs, 'run'), ', the last on ', utc_minute(last_started_at)),
            'whether it had been starting runs is not known, and an earlier run export would tell'
        ),
        concat(counted(runs_lost, 'run'), ' lost since')
    ) as evidence
from counted
left join ledger_starts using (job_key)
