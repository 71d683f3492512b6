/*
summary = "Schedule spans cut at midnight, so that they meet their due times in an equi-join."
grain = "schedule span and UTC day"
view = true
*/
with closed as (
    select job_key, calendar_key, from_at, least(to_at, timestamp_micros(unix_micros(as_of) + 1)) as to_at
    from schedule_spans
    cross join as_of
    where from_at <= as_of
)
select job_key, calendar_key, from_at, to_at, day_number
from closed
lateral view explode(sequence(unix_seconds(from_at) div 86400, unix_seconds(to_at) div 86400)) days as day_number
