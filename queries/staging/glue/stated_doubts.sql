/*
needs = ["glue_runs"]
*/
-- A job's ledger begins with its first scheduled run, but its second schedule may be younger than its first.
with first_runs as (
    select workspace_id, job_name as job_id, trigger_name, min(started_at) as first_run_at
    from glue_attempts
    where trigger_kind = 'cron'
    group by all
),
first_lists as (
    select workspace_id, trigger_name, min(changed_by_at) as first_listed_at
    from listed_trigger_versions
    join listing_times using (platform, workspace_id, snapshot)
    where platform = 'glue'
    group by all
),
first_schedules as (
    select job_key, trigger_name, usual_gap_seconds
    from trigger_versions
    join schedules using (schedule_key)
    where platform = 'glue' and version = 1 and not coalesce(is_paused, false)
),
job_starts as (
    select job_key('glue', workspace_id, job_id) as job_key, workspace_id, job_id, min(first_run_at) as ledger_start_at
    from first_runs
    group by workspace_id, job_id
),
loads as (
    select
        max(case when source = 'exports.glue_triggers' then loaded_at end) as triggers_loaded_at,
        max(case when source = 'exports.glue_job_runs' then loaded_at end) as runs_loaded_at
    from exports.files
)
select
    'glue' as platform,
    workspace_id,
    job_id,
    cast(null as timestamp) as from_at,
    least(first_run_at, first_listed_at) as to_at,
    concat('trigger ', trigger_name, ' had started no run yet, and may not have existed') as reason
from first_schedules
join job_starts using (job_key)
join first_lists using (workspace_id, trigger_name)
left join first_runs using (workspace_id, job_id, trigger_name)
where seconds_between(ledger_start_at, least(first_run_at, first_listed_at)) > usual_gap_seconds
union all
select 'glue', workspace_id, job_id, triggers_loaded_at, runs_loaded_at,
    'its schedule may have changed since the triggers were loaded; a later get-triggers export would tell'
from job_starts
join loads on triggers_loaded_at < runs_loaded_at
