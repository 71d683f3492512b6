/*
needs = ["listings"]
*/
select
    job_key('glue', workspace_id, job_name) as job_key,
    run_id,
    trigger_name,
    concat('glue/', workspace_id, '/', workflow) as scope,
    workflow_run_id,
    transform(predecessors, earlier -> named_struct(
        'job_key', job_key('glue', workspace_id, earlier.job_name), 'job_id', earlier.job_name, 'run_id', earlier.run_id
    )) as predecessors
from (
    select
        workspace_id,
        job_name,
        run_id,
        max(trigger_name) as trigger_name,
        max(workflow) as workflow,
        max(workflow_run_id) as workflow_run_id,
        max(predecessors) as predecessors
    from glue_attempts
    group by all
) as folded
union all
select job_key('glue', workspace_id, job_id), run_id, null, null, workflow_run_id, null
from glue_crawl_runs
where is_run
