/*
summary = "The last triggered runs of a job have all failed."
severity = "error"
why = "The trigger keeps starting, and paying for, runs that deliver nothing."
fix = "Mend the cause, or pause the trigger until it is mended."
waive = "While a fix is under way."
needs = ["runs"]

[thresholds.always_failing_runs]
default = 5
about = "How many triggered runs in a row must have failed"
*/
with suspects as (
    select
        job_key,
        max(case when outcome in ('succeeded', 'cancelled') or outcome is null then started_at end) as recent_good_at,
        max(case when is_failure(outcome) then started_at end) as last_failed_at
    from recent_runs
    where is_triggered(trigger_kind)
    group by job_key
    having last_failed_at is not null and coalesce(last_failed_at > recent_good_at, true)
),
-- A streak may have begun before the window.
histories as (
    select
        job_key,
        started_at,
        outcome,
        cost_usd,
        max(case when outcome in ('succeeded', 'cancelled') or outcome is null then started_at end)
            over (partition by job_key) as last_good_at
    from runs
    where is_triggered(trigger_kind) and job_key in (select job_key from suspects)
),
streaks as (
    select
        job_key,
        count(*) as failures,
        min(started_at) as since_at,
        sum(case when started_at >= (select from_at from audit_window) then cost_usd end) as cost_usd
    from histories
    where is_failure(outcome) and coalesce(started_at > last_good_at, true)
    group by job_key
),
latest as (
    select
        platform, workspace_id, job_id, job_key,
        max(concat(run_id, coalesce(concat(' (', termination_code, ')'), ''))) as last_run
    from recent_runs
    join suspects using (job_key)
    where started_at = last_failed_at and is_failure(outcome) and is_triggered(trigger_kind)
    group by all
)
select
    platform,
    workspace_id,
    job_id,
    failures >= :always_failing_runs as is_failing,
    concat('its last ', failures, ' triggered runs failed, since ', utc_minute(since_at), '; latest run ', last_run) as evidence,
    cost_usd,
    failures as weight
from streaks
join latest using (job_key)
