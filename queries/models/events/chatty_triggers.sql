/*
summary = "Event triggers that mostly start a run just after the one before."
grain = "job and kind"
view = true

[thresholds.chatty_min_runs]
default = 20
about = "How many event runs in the window it takes to call a trigger chatty"

[thresholds.chatty_percent]
default = 50
about = "A trigger is chatty when more than this share of its runs, in percent, are close to the one before"
*/
with active as (
    select job_key, kind, min(trigger_name) as trigger_name, true as is_active
    from event_trigger_spans
    where to_at is null
    group by job_key, kind
)
select
    *,
    platform = 'databricks' and kind in ('file_arrival', 'table_update') as is_tunable
from event_rhythms
join (select job_key, platform, workspace_id, job_id from all_jobs) as ids using (job_key)
left join (select job_key, trigger_count from jobs) as listed using (job_key)
left join active using (job_key, kind)
where recent_runs >= :chatty_min_runs and close_runs * 100 > recent_runs * :chatty_percent
    -- A trigger that has since been paused or removed needs no tuning.
    and (is_active or trigger_count is null)
