/*
summary = "How often continuous jobs restarted, and how long they were down for it."
grain = "continuous job that restarted"
public = true
view = true
*/
select
    platform,
    workspace_id,
    job_id,
    count(*) as restarts,  -- Runs that followed another
    sum(case when idle_seconds < 0 then 0 else idle_seconds end) as downtime_seconds,  -- From each end to the next start
    max(idle_seconds) as max_downtime_seconds,  -- The longest of those
    sum(gap_seconds) as observed_seconds,  -- From each start to the next
    job_key
from run_gaps
join all_jobs using (job_key)
where trigger_kind = 'continuous'
group by all
