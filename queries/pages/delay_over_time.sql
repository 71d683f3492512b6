/*
summary = "From the due time to the start of the run."
needs = ["definitions", "runs"]
*/
with measured as (
    select bucket, count(*) as runs, percentile(delay_seconds, array(0.5, 0.95)) as percentiles
    from ledger
    join buckets on unix_micros(due_at) div 900000000 = quarter_number
    where status in ('on_time', 'late')
    group by bucket
)
select bucket, runs, percentiles[0] as p50_seconds, percentiles[1] as p95_seconds
from measured
order by bucket
