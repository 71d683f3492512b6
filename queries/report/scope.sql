/*
summary = "The audit window, and how many jobs an audit judges."
*/
select
    from_at,
    as_of,
    days,
    (select count(*) from jobs) as jobs,
    (select count(*) from jobs where trigger_count is null) as unrecorded_jobs
from audit_window
