/*
summary = "How closely periodic triggers keep their interval. They have no fixed due times to be late for."
grain = "job with periodic runs"
public = true
view = true

[thresholds.long_gap_factor]
default = 1.5
about = "A gap between periodic runs is long when it is this many times the interval"
*/
select
    platform,
    workspace_id,
    job_id,
    count(*) as gaps,  -- Gaps from start to start that were measured
    max_by(interval_seconds, started_at) as interval_seconds,  -- The latest interval; null if not recorded
    percentile(gap_seconds, 0.5) as p50_gap_seconds,  -- The median gap
    max(gap_seconds) as max_gap_seconds,  -- The longest gap
    percentile(gap_seconds - interval_seconds, 0.5) as p50_drift_seconds,  -- The median of gap less interval
    percentile(abs(gap_seconds - interval_seconds), 0.95) as p95_drift_seconds,  -- Early or late alike
    sum(cast(gap_seconds > interval_seconds * :long_gap_factor as int)) as long_gaps,  -- Far longer than the interval
    job_key
from run_gaps
join all_jobs using (job_key)
where trigger_kind = 'periodic'
group by all
