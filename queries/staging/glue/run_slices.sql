/*
needs = ["listings"]
*/
select
    'glue' as platform,
    workspace_id,
    job_name as job_id,
    run_id,
    trigger_kind,
    started_at,
    coalesce(ended_at, started_at) as ended_at,
    case when refused_for is not null then 'skipped' else glue_outcome(final_state) end as outcome,
    case
        when refused_for = 'concurrent_runs' then 'MAX_CONCURRENT_RUNS_EXCEEDED'
        when refused_for = 'account_limit' then 'WORKSPACE_RUN_LIMIT_EXCEEDED'
        when final_state in ('ERROR', 'EXPIRED') then final_state
    end as termination_code
from glue_attempts
union all
-- No export says what started a crawl.
select 'glue', workspace_id, job_id, run_id, null, started_at, coalesce(ended_at, started_at), outcome, null
from glue_crawl_runs
where is_run
