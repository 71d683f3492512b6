/*
summary = "Every due time, with the run that filled it."
grain = "job and due time"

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
    select
        job_key,
        micros,
        run_id,
        run_id is not null as is_run,
        named_struct('id', run_id, 'micros', micros, 'task_micros', task_micros, 'is_skipped', is_skipped) as event
    from timeline
),
-- A job's due times and runs stand in one sequence, and a due time takes the run right after it. But two runs
-- after an empty due time go one to each: in "due, due, run, run" both due times look two places on.
paired as (
    select
        job_key,
        micros as due_micros,
        case
            when lead(is_run, 2) over in_order and case
                when lead(is_run) over in_order then not lag(is_run) over in_order
                else lead(is_run, 3) over in_order
            end then lead(event, 2) over in_order
            when lead(is_run) over in_order then lead(event) over in_order
        end as run,
        is_run
    from events
    window in_order as (partition by job_key order by micros, run_id nulls first)
)
select
    job_key,
    timestamp_micros(due_micros) as due_at,
    run.id as run_id,
    (run.micros - due_micros) / cast(1000000 as double) as delay_seconds,
    (run.task_micros - due_micros) / cast(1000000 as double) as start_latency_seconds,
    -- Null leaves it to be judged against the coverage: no run, or one that may be the later slice of a run
    -- whose beginning the export cut off.
    case
        when run.is_skipped then 'skipped'
        when coalesce(run.task_micros, run.micros) - due_micros <= cast(:late_after_seconds as bigint) * 1000000
            then 'on_time'
        when run.micros % 3600000000 <> 0 then 'late'
    end as status
from paired
where not is_run
