/*
summary = "How much of each limit is used."
grain = "limit and the job or workspace that it binds"
public = true
*/
select
    limit_counts.platform,
    workspace_id,
    job_id,
    trigger_name,  -- For a limit on one named trigger
    limit_counts.limit_name,  -- As in the limits section of triggerscope.toml
    used,  -- The count now; for concurrency, the peak in the audit window
    allowed,  -- The limit
    coalesce(in_doubt, 0) as in_doubt,  -- The part of used to which the limit may not apply
    case when in_doubt > 0 then doubt end as doubt,  -- What is not known, and the export that would tell
    scope,  -- job or workspace
    about,  -- What is counted
    source,  -- Where the limit is stated
    stated_on  -- When that was so
from limit_counts
join limits on limit_counts.limit_name = limits.limit_name
