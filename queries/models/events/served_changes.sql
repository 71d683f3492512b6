/*
summary = "Each change that an active trigger was watching, with the start of the first run of that kind after it."
grain = "job and change"
run_sized = true
*/
with timeline as (
    select job_key, targets.kind, span_key, targets.target, name, is_listed, changed_at as happened_at, false as is_run
    from storage_changes as changes
    join watch_targets as targets
        on changes.kind = targets.kind and changes.target = targets.target and changed_at >= from_at and changed_at < to_at
    union all
    select job_key, kind, null, null, null, null, started_at, true
    from watching_runs
),
followed as (
    select
        *,
        min(case when is_run then happened_at end) over (
            partition by job_key, kind order by happened_at desc, is_run desc rows between unbounded preceding and current row
        ) as next_run_at
    from timeline
)
select
    span_key,
    target,
    name,
    is_listed,
    happened_at as changed_at,
    covered.to_at as covered_until_at,  -- Null outside coverage
    case when next_run_at <= recorded_until_at then next_run_at end as run_started_at,
    next_run_at is null as is_waiting
from followed
left join watch_coverage as covered
    on followed.job_key = covered.job_key and happened_at >= covered.from_at and happened_at < covered.to_at
where not is_run
