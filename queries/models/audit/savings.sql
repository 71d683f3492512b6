/*
summary = "What triggers wasted in the audit window, ranked by money. Measured waste stands apart from suspected waste."
grain = "job and cause"
public = true
*/
with recent_double_fires as (
    select job_key, run_id, cost_usd
    from double_fires
    where started_at >= (select from_at from audit_window)
),
wasted_runs as (
    select job_key, cost_usd, 'double fires' as cause from recent_double_fires
    union all
    select job_key, cost_usd, 'failed runs'
    from recent_runs
    left anti join recent_double_fires using (job_key, run_id)
    where is_failure(outcome) and is_triggered(trigger_kind)
),
waste as (
    select
        job_key,
        'measured' as basis,
        cause,
        count(*) as runs,
        count_if(cost_usd is null) as unpriced_runs,
        sum(cost_usd) as cost_usd,
        case cause
            when 'double fires' then 'Drop one of the two triggers, or move the schedule away from the event'
            else 'Mend the failure, or pause the trigger until it is mended'
        end as action
    from wasted_runs
    group by job_key, cause
    union all
    select job_key, 'suspected', cause, runs, unpriced_runs, cost_usd, action from suspected_waste
)
select
    platform,
    workspace_id,
    job_id,
    name,  -- The job's
    basis,  -- measured: spent on runs that failed or doubled another; suspected: a change might save it
    row_number() over (
        partition by basis order by round(cost_usd, 6) desc, runs desc, workspace_id, job_id, cause
    ) as rank,  -- By cost, within its basis
    cause,  -- What kind of waste
    round(cost_usd, 6) as cost_usd,  -- Of the priced runs; null if there are none
    runs,  -- The runs concerned
    unpriced_runs,  -- Those of them that could not be priced
    action,  -- What would save it
    job_key
from waste
join all_jobs using (job_key)
where not coalesce(is_deleted, false)
