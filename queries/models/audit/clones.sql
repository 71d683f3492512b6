/*
summary = "Jobs that have active triggers and share their name and workspace with another that has."
grain = "job"
*/
with live as (
    select platform, workspace_id, job_id, job_key, name, triggers_in_words
    from jobs
    where active_trigger_count > 0 and name is not null and job_type = 'job'
    qualify count(*) over (partition by platform, workspace_id, name) > 1
),
first_seen as (
    select job_key, recorded_at as first_seen_at from job_versions where version = 1
),
spent as (
    select
        job_key,
        count(*) as runs,
        sum(cost_usd) as cost_usd,
        count_if(cost_usd is null) as unpriced_runs
    from recent_runs
    left semi join live using (job_key)
    where is_triggered(trigger_kind) and outcome is distinct from 'skipped'
    group by job_key
)
select
    *,
    row_number() over (partition by platform, workspace_id, name order by first_seen_at desc, job_id desc) = 1 as is_newest
from live
join first_seen using (job_key)
left join spent using (job_key)
