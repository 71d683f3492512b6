/*
summary = "Each part against its median among the job's runs from the same kind of trigger."
needs = ["runs"]
*/
with parts as (
    select run_id, piece.position, piece.part, piece.seconds
    from run_latency
    lateral view explode(array(
        named_struct('position', 1, 'part', 'Due to start', 'seconds', delay_seconds),
        named_struct('position', 2, 'part', 'Start to first task', 'seconds', to_first_task_seconds),
        named_struct('position', 3, 'part', 'Setup', 'seconds', cast(setup_seconds as double)),
        named_struct('position', 4, 'part', 'Execution', 'seconds', cast(execution_seconds as double)),
        named_struct('position', 5, 'part', 'Last task to end', 'seconds', finish_seconds),
        named_struct('position', 6, 'part', 'Whole run', 'seconds', duration_seconds)
    )) pieces as piece
    where trigger_kind is not distinct from :trigger_kind
)
select
    part,
    max(case when run_id = :run_id then seconds end) as run_seconds,
    percentile(seconds, 0.5) as median_seconds,
    count(seconds) as runs
from parts
group by position, part
order by position
