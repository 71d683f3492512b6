/*
summary = "How long each new file waited for a run. Repeated notifications and overwrites are no new files."
grain = "new file under a job's active file-arrival trigger"
public = true
view = true
run_sized = true
*/
select
    platform,
    workspace_id,
    job_id,
    concat(target, name) as path,  -- The full URL, decoded
    changed_at as arrived_at,  -- By its notification, or else by a listing
    run_id,  -- The first file-arrival run to start after it; null if there is none, or outside coverage
    run_started_at,  -- When that run began
    latency_seconds,  -- From the arrival to the start of the run
    configured_wait_seconds,  -- The part until the trigger's two timers had run out
    other_wait_seconds,  -- The rest: polling, an earlier run, or a fault
    is_covered,  -- It arrived inside coverage, so the lack of a run means something
    is_listed,  -- Known only from a listing, which shows surviving files and dates an overwritten one anew
    job_key
from change_latency
where kind = 'file_arrival'
