/*
summary = "How long each write to a watched table waited for a run. Lineage misses some writes, and shows some that changed no row."
grain = "write under a job's active table-update trigger"
public = true
view = true
run_sized = true
*/
select
    platform,
    workspace_id,
    job_id,
    target as table_name,  -- In lower case
    changed_at as updated_at,  -- By lineage
    run_id,  -- The first table-update run to start after it; null if there is none, or outside coverage
    run_started_at,  -- When that run began
    latency_seconds,  -- From the write to the start of the run
    configured_wait_seconds,  -- The part until the trigger's two timers had run out
    other_wait_seconds,  -- The rest: polling, an earlier run, the other tables of ALL_UPDATED, or a fault
    is_covered,  -- It was written inside coverage, so the lack of a run means something
    job_key
from change_latency
where kind = 'table_update'
