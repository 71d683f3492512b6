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
with streaks as (
    select
        job_key,
        max(case when outcome in ('succeeded', 'cancelled') or outcome is null then started_at end) as last_good_at,
        max(case when is_failure(outcome) then started_at end) as last_failed_at
    from runs
    where is_triggered(trigger_kind)
    group by job_key
    having last_failed_at >= (select from_at from audit_window) and coalesce(last_failed_at > last_good_at, true)
)
select
    platform,
    workspace_id,
    job_id,
    count(*) >= :always_failing_runs as is_failing,
    concat(
        'its last ', count(*), ' triggered runs failed, since ', utc_minute(min(started_at)), '; latest run ',
        max_by(concat(run_id, coalesce(concat(' (', termination_code, ')'), '')), started_at)
    ) as evidence,
    sum(case when started_at >= (select from_at from audit_window) then cost_usd end) as cost_usd,
    count(*) as weight
from (select * from runs where job_key in (select job_key from streaks)) as suspects
join streaks using (job_key)
where is_failure(outcome) and is_triggered(trigger_kind) and coalesce(started_at > last_good_at, true)
group by platform, workspace_id, job_id
