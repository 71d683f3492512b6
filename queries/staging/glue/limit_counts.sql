/*
needs = ["listings"]
*/
with on_accounts as (
    select workspace_id, 'glue_triggers_per_account' as limit_name, count(*) as used
    from current_listed_triggers
    where platform = 'glue'
    group by all
    union all
    select workspace_id, concat('glue_', job_type, 's_per_account'), count(*)
    from listed_job_states
    where platform = 'glue' and does_exist
    group by all
    union all
    select workspace_id, 'glue_workflows_per_account', count(distinct name)
    from (
        select workspace_id, name from exports.glue_workflows group by all having not max_by(is_deleted, snapshot)
        union all
        select workspace_id, workflow_name from glue_current_triggers where workflow_name is not null
    ) as workflows
    group by all
),
on_triggers as (
    -- An action counts each time, even where it starts the same job with other arguments.
    select
        workspace_id,
        first_job_id,
        trigger_name,
        case when action.job_name is null then 'glue_crawlers_per_trigger' else 'glue_jobs_per_trigger' end as limit_name,
        count(*) as used
    from glue_current_triggers
    lateral view explode(actions) started as action
    where coalesce(action.job_name, action.crawler_name) is not null
    group by all
)
select
    'glue' as platform,
    workspace_id,
    cast(null as string) as job_id,
    cast(null as string) as trigger_name,
    limit_name,
    used,
    -- A limit that the settings give has no date, and is the account's own.
    case when stated_on is not null then greatest(used - allowed, 0) end as in_doubt,
    concat('the quota may have been raised; if so, set ', limit_name, ' in the limits section') as doubt
from on_accounts
join limits using (limit_name)
union all
select 'glue', workspace_id, first_job_id, trigger_name, limit_name, used, null, null from on_triggers
