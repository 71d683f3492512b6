/*
summary = "Every due time, with the run that filled it."
grain = "job and due time"
run_sized = true

[thresholds.late_after_seconds]
default = 300
about = "A run is late when its work begins more than this many seconds after its due time"
*/
with timeline as (
    select
        scheduled_days.job_key,
        due_epoch * 1000000 as micros,
        cast(null as string) as run_id,
        cast(null as bigint) as task_micros,
        cast(null as boolean) as is_skipped
    from scheduled_days
    join calendar_times
        on scheduled_days.calendar_key = calendar_times.calendar_key and day_number = due_epoch div 86400
    where due_epoch * 1000000 >= unix_micros(from_at) and due_epoch * 1000000 < unix_micros(to_at)
    union all
    select job_key, unix_micros(started_at), run_id, unix_micros(first_task_at), coalesce(outcome = 'skipped', false)
    from runs
    where trigger_kind = 'cron'
),
events as (
    select *, run_id is not null as is_run, case when run_id is null then micros end as due_micros from timeline
),
-- A job's due times and runs stand in one sequence, and a run fills the due time right before it. But two runs
-- after an empty due time go one to each: in "due, due, run, run" both runs look two places back.
placed as (
    select
        *,
        lag(due_micros, 3) over in_order as due_3_back,
        lag(due_micros, 2) over in_order as due_2_back,
        lag(due_micros) over in_order as due_1_back,
        lead(is_run, 1, false) over in_order as is_run_1_on,
        lead(is_run, 2, false) over in_order as is_run_2_on,
        lead(is_run, 3, false) over in_order as is_run_3_on
    from events
    window in_order as (partition by job_key order by micros, run_id nulls first)
),
paired as (
    select
        job_key,
        case
            when not is_run then due_micros
            when due_1_back is not null then coalesce(case when is_run_1_on then due_2_back end, due_1_back)
            when due_3_back is not null then due_2_back
        end as due_micros,
        run_id,
        case when is_run then micros end as run_micros,
        task_micros,
        is_skipped
    from placed
    -- Of the due times' own rows, only those that no run fills stay.
    where is_run or not (is_run_1_on or (is_run_2_on and is_run_3_on))
)
select
    job_key,
    timestamp_micros(due_micros) as due_at,
    run_id,
    (run_micros - due_micros) / cast(1000000 as double) as delay_seconds,
    (task_micros - due_micros) / cast(1000000 as double) as start_latency_seconds,
    -- Null leaves it to be judged against the coverage: no run, or one that only seems late if an export lacks its
    -- first slice or its first task.
    case
        when is_skipped then 'skipped'
        when coalesce(task_micros, run_micros) - due_micros <= cast(:late_after_seconds as bigint) * 1000000
            then 'on_time'
        when run_micros - due_micros > cast(:late_after_seconds as bigint) * 1000000 and run_micros % 3600000000 <> 0
            then 'late'
    end as status
from paired
where due_micros is not null
