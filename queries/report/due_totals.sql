/*
summary = "The window's due runs by status, and how long after its due time a run started, and its work began."
*/
with tallied as (
    -- Percentiles from a tally of whole seconds need no sort of the runs.
    select
        status,
        cast(floor(delay_seconds + 0.5) as bigint) as to_start,
        cast(floor(coalesce(start_latency_seconds, delay_seconds) + 0.5) as bigint) as to_work,
        count(*) as due
    from ledger
    where due_at >= :from_at
    group by all
),
started as (
    select
        to_start,
        to_work,
        sum(due) over (order by to_start) / sum(due) over () as started_share,
        sum(due) over (order by to_work) / sum(due) over () as working_share
    from tallied
    where status in ('on_time', 'late')
)
select
    coalesce(sum(due), 0) as due,
    coalesce(sum(case when status = 'on_time' then due end), 0) as on_time,
    coalesce(sum(case when status = 'late' then due end), 0) as late,
    coalesce(sum(case when status = 'skipped' then due end), 0) as skipped,
    coalesce(sum(case when status = 'missed' then due end), 0) as missed,
    coalesce(sum(case when status = 'unknown' then due end), 0) as unknown,
    (select min(to_start) from started where started_share >= 0.5) as p50_delay_seconds,
    (select min(to_start) from started where started_share >= 0.95) as p95_delay_seconds,
    (select min(to_work) from started where working_share >= 0.5) as p50_latency_seconds,
    (select min(to_work) from started where working_share >= 0.95) as p95_latency_seconds
from tallied
