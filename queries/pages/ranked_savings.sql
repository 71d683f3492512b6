/*
summary = "Ranked by money, in the audit window."
needs = ["runs"]
*/
select
    coalesce(name, job_id) as job,  -- Job
    cause,  -- Cause
    cost_usd,  -- Cost
    runs,  -- Runs
    unpriced_runs,  -- Unpriced
    action,  -- What would save it
    platform, workspace_id, job_id
from savings
where basis = :basis
order by rank
limit :most_rows
