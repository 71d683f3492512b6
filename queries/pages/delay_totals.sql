/*
summary = "How many due runs were judged and on time, and how long they took to start."
needs = ["definitions", "runs"]
*/
with measured as (
    select
        count_if(status <> 'unknown') as judged,
        count_if(status = 'on_time') as on_time,
        count_if(status in ('on_time', 'late')) as started,
        percentile(case when status in ('on_time', 'late') then delay_seconds end, array(0.5, 0.95)) as percentiles
    from ledger
)
select
    judged,
    started,
    try_divide(on_time, judged) as on_time_rate,
    percentiles[0] as p50_seconds,
    percentiles[1] as p95_seconds
from measured
