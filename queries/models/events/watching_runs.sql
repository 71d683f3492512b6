/*
summary = "The runs that file and table triggers started, for the jobs whose files or tables can be seen."
grain = "run"
view = true
*/
with started as (
    select runs.job_key, kind, run_id, started_at, ended_at
    from runs
    join (select distinct job_key, kind from watch_targets) as watching
        on runs.job_key = watching.job_key and trigger_kind = kind
    where trigger_kind in ('file_arrival', 'table_update') and outcome is distinct from 'skipped'
)
select
    *,
    lag(started_at) over by_start as previous_started_at,
    lag(ended_at) over by_start as previous_ended_at
from started
window by_start as (partition by job_key, kind order by started_at, run_id)
