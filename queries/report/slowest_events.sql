/*
summary = "The file and table triggers whose changes waited longest for a run in the window."
*/
with measured as (
    select
        job_key,
        kind,
        count(latency_seconds) as changes,
        percentile(latency_seconds, 0.5) as p50_seconds,
        percentile(latency_seconds, 0.95) as p95_seconds,
        avg(configured_wait_seconds) as timers_seconds
    from change_latency
    where changed_at >= :from_at and latency_seconds is not null
    group by job_key, kind
)
select
    coalesce(name, job_id) as job,
    workspace_name,
    kind,
    changes,
    p50_seconds,
    p95_seconds,
    timers_seconds,
    count(*) over () as total_rows
from measured
join all_jobs using (job_key)
order by p95_seconds desc, workspace_id, job_id, kind
limit :most_rows
