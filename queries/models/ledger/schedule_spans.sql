/*
summary = "The stretches of the ledger in which a job kept to one calendar."
grain = "job version with an active schedule"
*/
with clipped as (
    -- The first run may have waited up to two days in the queue.
    select job_key, calendar_key, greatest(recorded_at, plus_seconds(starts_at, -2 * 86400)) as from_at, replaced_at
    from job_calendars
    join ledger_starts using (job_key)
)
select job_key, calendar_key, from_at, replaced_at as to_at
from clipped
where coalesce(from_at < replaced_at, true)
