/*
summary = "The set of schedules that is active on each job now."
grain = "job with an active schedule"
view = true
*/
select platform, workspace_id, job_id, job_key, calendar_key, size(schedule_keys) as schedule_count
from job_calendars
join jobs using (job_key)
where replaced_at is null
