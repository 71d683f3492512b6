/*
summary = "The changes that one run took up, and when the trigger's timers let it start."
grain = "trigger span and run"
run_sized = true
*/
with batches as (
    select
        span_key,
        run_started_at,
        count(*) as changes,
        min(changed_at) as first_changed_at,
        max(changed_at) as last_changed_at,
        bool_and(is_listed) as is_listed
    from served_changes
    where run_started_at is not null
    group by span_key, run_started_at
),
described as (
    select batches.*, job_key, kind, wait_seconds, min_time_seconds from batches join event_trigger_spans using (span_key)
)
select
    span_key,
    described.job_key,
    described.kind,
    run_id,
    run_started_at,
    changes,
    first_changed_at,
    last_changed_at,
    is_listed,
    least(run_started_at, greatest(
        case when wait_seconds > 0 then plus_seconds(last_changed_at, wait_seconds) end,
        case when min_time_seconds > 0 then plus_seconds(previous_ended_at, min_time_seconds) end,
        first_changed_at
    )) as timers_ended_at
from described
join watching_runs
    on described.job_key = watching_runs.job_key and described.kind = watching_runs.kind and run_started_at = started_at
where previous_started_at is distinct from started_at
