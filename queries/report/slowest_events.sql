/*
summary = "The file and table triggers whose changes waited longest for a run in the window."
*/
with measured as (
    select
        job_key,
        kind,
        count(*) as arrivals,
        count_if(is_covered and run_id is null) as without_run,
        percentile(latency_seconds, 0.5) as p50_seconds,
        percentile(latency_seconds, 0.95) as p95_seconds,
        avg(configured_wait_seconds) as timers_seconds
    from change_latency
    where changed_at >= :from_at
    group by job_key, kind
)
select
    coalesce(name, job_id) as job,
    platform,
    workspace_name,
    kind,
    arrivals,
    without_run,
    p50_seconds,
    p95_seconds,
    timers_seconds,
    count(*) over () as total_rows
from measured
join all_jobs using (job_key)
where p95_seconds is not null or without_run > 0
-- Where nothing got a run, the wait has no end yet.
order by p95_seconds desc nulls first, workspace_id, job_id, kind
limit :most_rows
