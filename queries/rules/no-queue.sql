/*
summary = "Several active triggers share one run at a time, and queueing is off."
severity = "warning"
why = "A trigger that fires while another's run is active has its run skipped."
fix = "Set queue.enabled to true, or raise max_concurrent_runs if runs may overlap."
waive = "When the active run does the skipped run's work too."
needs = ["job_settings"]
*/
select
    jobs.platform,
    jobs.workspace_id,
    jobs.job_id,
    case when count_if(not is_paused) > 1 then not is_queue_enabled end as is_failing,
    concat(
        active_trigger_count, ' active triggers, one run at a time, and ',
        case
            when is_queue_enabled is null then 'no queue setting: it is on only for jobs made in the UI or through API 2.2'
            else 'queueing is off'
        end
    ) as evidence
from jobs
join triggers using (job_key)
where jobs.platform = 'databricks' and max_concurrent_runs = 1 and active_trigger_count > 1
    and not coalesce(is_queue_enabled, false)
group by jobs.platform, jobs.workspace_id, jobs.job_id, active_trigger_count, is_queue_enabled
