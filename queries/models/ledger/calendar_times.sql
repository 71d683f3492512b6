/*
summary = "The instants at which each calendar is due. Schedules that coincide give one."
grain = "calendar and instant"
view = true
*/
with members as (
    select calendar_key, schedule_key
    from (select distinct calendar_key, schedule_keys from job_calendars) as calendars
    lateral view explode(schedule_keys) listed as schedule_key
),
times_of_day as (
    select distinct calendar_key, day_pattern, second_of_day
    from (select * from members join schedules using (schedule_key)) as patterned
    lateral view explode(seconds_of_day) listed as second_of_day
)
select distinct calendar_key, midnight_epoch + second_of_day as due_epoch
from times_of_day
join schedule_days using (day_pattern)
where second_of_day >= from_second and second_of_day < to_second
