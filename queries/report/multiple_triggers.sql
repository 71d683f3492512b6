/*
summary = "The jobs with several triggers and their runs by kind, those with most double fires first."
*/
with several as (
    select * from jobs where is_multiple
),
by_kind as (
    select job_key, coalesce(trigger_kind, 'unknown') as trigger_kind, count(*) as runs
    from runs
    left semi join several using (job_key)
    where started_at >= :from_at
    group by all
),
ran as (
    select
        job_key,
        sum(runs) as runs,
        array_join(array_sort(collect_list(concat(trigger_kind, ': ', runs))), ', ') as runs_by_kind
    from by_kind
    group by job_key
),
doubled as (
    select job_key, count(*) as double_fires from double_fires where started_at >= :from_at group by job_key
)
select
    coalesce(name, job_id) as job,
    platform,
    workspace_name,
    triggers_in_words,
    runs_by_kind,
    case when runs > 0 then coalesce(double_fires, 0) end as double_fires,
    count(*) over () as total_rows
from several
left join ran using (job_key)
left join doubled using (job_key)
order by double_fires desc, trigger_count desc, runs desc, workspace_id, job_id
limit :most_rows
