/*
summary = "What each job's own triggers started, the dearest first. Manual runs are left out."
needs = ["runs"]
*/
with counted as (
    select
        job_key,
        count_if(outcome is distinct from 'running') as runs,
        count_if(outcome = 'succeeded') as succeeded,
        count_if(is_failure(outcome)) as failed,
        count_if(outcome = 'skipped') as skipped,
        count(*) - count(cost_usd) as costless_runs,
        sum(cost_usd) as cost_usd
    from runs
    where is_triggered(trigger_kind)
    group by job_key
    order by cost_usd desc, runs desc, job_key
    limit :most_rows
)
select
    coalesce(name, job_id) as job,  -- Job
    workspace_name,  -- Workspace
    runs,  -- Runs
    failed,  -- Failed
    skipped,  -- Skipped
    try_divide(succeeded, runs) as success_rate,  -- Succeeded
    cost_usd,  -- Cost
    costless_runs,  -- Runs without a cost
    platform, workspace_id, job_id
from all_jobs
join counted using (job_key)
order by cost_usd desc, runs desc, workspace_id, job_id
