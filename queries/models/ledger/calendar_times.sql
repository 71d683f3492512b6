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
    select distinct calendar_key, day_pattern, second_of_day, is_mixed
    from (
        select
            calendar_key,
            day_pattern,
            seconds_of_day,
            min(day_pattern) over (partition by calendar_key) <> max(day_pattern) over (partition by calendar_key) as is_mixed
        from members
        join schedules using (schedule_key)
    ) as patterned
    lateral view explode(seconds_of_day) listed as second_of_day
)
-- Only schedules that differ in their days or zone can still coincide, and sorting out the rest would be slow.
select calendar_key, midnight_epoch + second_of_day as due_epoch
from times_of_day
join schedule_days using (day_pattern)
where second_of_day >= from_second and second_of_day < to_second and not is_mixed
union all
select distinct calendar_key, midnight_epoch + second_of_day
from times_of_day
join schedule_days using (day_pattern)
where second_of_day >= from_second and second_of_day < to_second and is_mixed
