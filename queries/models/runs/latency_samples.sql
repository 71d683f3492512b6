/*
summary = "Every measured part of every run, in one column."
grain = "run and part"
view = true
*/
select job_key, 'cron' as trigger_kind, due_at as happened_at, 'delay' as part, delay_seconds as seconds
from ledger
where status in ('on_time', 'late')
union all
select job_key, trigger_kind, started_at, 'to_first_task', seconds_between(started_at, first_task_at)
from runs
where first_task_at is not null
union all
select job_key, trigger_kind, started_at, 'setup', setup_seconds
from runs
where setup_seconds is not null and ended_at is not null
union all
select job_key, trigger_kind, started_at, 'execution', execution_seconds
from runs
where execution_seconds is not null and ended_at is not null
union all
select job_key, trigger_kind, started_at, 'finish', seconds_between(last_task_at, ended_at)
from runs
where last_task_at is not null and ended_at is not null
union all
select job_key, trigger_kind, started_at, 'duration', duration_seconds from runs where duration_seconds is not null
