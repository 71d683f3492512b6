/*
summary = "Percentiles of each part of a workspace's runs, day by day. Kinds of trigger are never pooled."
grain = "workspace, UTC day, trigger_kind and part"
public = true
view = true
*/
select
    platform,
    workspace_id,
    timestamp_seconds(unix_seconds(happened_at) div 86400 * 86400) as day_at,  -- Midnight UTC
    trigger_kind,  -- What started the runs
    part,  -- delay, to_first_task, setup, execution, finish or duration, as in run_latency
    count(*) as runs,  -- On how many runs it was measured
    percentile(seconds, 0.5) as p50_seconds,  -- The median
    percentile(seconds, 0.95) as p95_seconds,  -- The 95th percentile, interpolated
    max(seconds) as max_seconds  -- The longest
from latency_samples
join all_jobs using (job_key)
group by all
