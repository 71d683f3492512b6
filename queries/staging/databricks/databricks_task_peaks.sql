/*
summary = "The most task runs that were active at once in the window."
grain = "workspace"
*/
with steps as (
    select
        workspace_id,
        case when step = 1 then started_at else ended_at end as stepped_at,
        sum(step) as change
    from task_slices
    cross join (values (1), (-1)) as directions (step)
    where platform = 'databricks' and ended_at >= (select from_at from audit_window)
    group by all
),
levels as (
    select
        workspace_id,
        sum(change) over (partition by workspace_id order by stepped_at rows unbounded preceding) as active_tasks
    from steps
)
select workspace_id, max(active_tasks) as active_tasks
from levels
group by workspace_id
