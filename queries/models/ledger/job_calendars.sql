/*
summary = "The set of schedules that were active in each job version. Jobs with the same set share their due times."
grain = "job version with an active schedule"
*/
with sets as (
    select job_key, version, recorded_at, replaced_at, array_sort(collect_set(schedule_key)) as schedule_keys
    from trigger_versions
    where schedule_key is not null and not coalesce(is_paused, false)
    group by all
)
select *, xxhash64(array_join(schedule_keys, ',')) as calendar_key
from sets
