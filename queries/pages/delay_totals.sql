/*
summary = "How many due runs were judged and on time, and how long they took to start: by nearest rank, to the second."
needs = ["definitions", "runs"]
*/
-- Counting by the second is much quicker than sorting millions of delays.
with counted as (
    select status, floor(delay_seconds + 0.5) as seconds, count(*) as due_runs
    from ledger
    group by all
),
accumulated as (
    select
        *,
        sum(case when status in ('on_time', 'late') then due_runs end) over (order by seconds) as started_by_then,
        sum(case when status in ('on_time', 'late') then due_runs end) over () as all_started
    from counted
    where status <> 'unknown'
)
select
    cast(coalesce(sum(due_runs), 0) as bigint) as judged,
    cast(coalesce(max(all_started), 0) as bigint) as started,
    try_divide(sum(case when status = 'on_time' then due_runs else 0 end), sum(due_runs)) as on_time_rate,
    min(case when started_by_then * 2 >= all_started then seconds end) as p50_seconds,
    min(case when started_by_then * 20 >= all_started * 19 then seconds end) as p95_seconds
from accumulated
