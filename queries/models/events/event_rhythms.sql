/*
summary = "How often each kind of event trigger has started a job: the one pass over event runs that several rules share."
grain = "job and kind"

[thresholds.chatty_gap_seconds]
default = 300
about = "An event run that starts within this many seconds of the one before is close to it"
*/
with sequenced as (
    select
        job_key,
        trigger_kind as kind,
        started_at,
        ended_at,
        cost_usd,
        started_at >= (select from_at from audit_window) as is_recent,
        seconds_between(
            lag(started_at) over (partition by job_key, trigger_kind order by started_at, cost_usd), started_at
        ) as gap_seconds
    from runs
    where trigger_kind in ('file_arrival', 'table_update', 'model', 'job_completion', 'event')
),
marked as (
    select *, is_recent and gap_seconds <= :chatty_gap_seconds as is_close from sequenced
)
select
    job_key,
    kind,
    count(*) as runs,
    min(started_at) as first_run_at,
    max(started_at) as last_run_at,
    max(ended_at) as last_ended_at,
    max(case when ended_at is null then started_at end) = max(started_at) as is_running,
    max(gap_seconds) as longest_gap_seconds,
    count_if(is_recent) as recent_runs,
    count_if(is_close) as close_runs,
    count_if(is_close and cost_usd is null) as unpriced_close_runs,
    sum(case when is_close then cost_usd end) as close_cost_usd
from marked
group by job_key, kind
