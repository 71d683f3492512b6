/*
needs = ["proposals"]
*/
with proposed as (
    select workspace_id, job_id, place + 1 as position, item
    from api_definitions
    lateral view posexplode(triggers) listed as place, item
    where is_proposed
),
counts as (
    select workspace_id, job_id, position, 'aliases_per_trigger' as limit_name, size(item.model.aliases) as used
    from proposed
    union all
    select workspace_id, job_id, position, 'upstream_jobs_per_trigger', size(item.job_completion.jobs) from proposed
)
select 'databricks' as platform, workspace_id, job_id, problem
from exports.proposals
lateral view explode(problems) listed as problem
union all
select 'databricks', workspace_id, job_id, concat('trigger ', position, ' has ', used, ' ', about, '; the limit is ', allowed)
from counts
join limits using (limit_name)
where used > allowed
