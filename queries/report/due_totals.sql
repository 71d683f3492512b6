/*
summary = "The window's due runs by status, and how long after its due time the work of a run began."
*/
with tallied as (
    -- Percentiles from a tally of whole seconds need no sort of the runs.
    select status, cast(coalesce(start_latency_seconds, delay_seconds) as bigint) as seconds, count(*) as due
    from ledger
    where due_at >= :from_at
    group by all
),
started as (
    select seconds, sum(due) over (order by seconds) / sum(due) over () as share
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
    (select min(seconds) from started where share >= 0.5) as p50_latency_seconds,
    (select min(seconds) from started where share >= 0.95) as p95_latency_seconds
from tallied
