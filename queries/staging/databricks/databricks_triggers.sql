/*
summary = "The triggers of the jobs table and of the Jobs API in one list, each as the jobs table spells it."
grain = "job record and position"
view = true
*/
with recorded as (
    select
        workspace_id, job_id, recorded_at, place + 1 as position, item, trigger_count, trigger_type, paused,
        is_newer_kind(trigger_type)
            and item.schedule is null and item.periodic is null and item.continuous is null and item.file_arrival is null
            and item.table_update is null and item.model is null and item.job_completion is null as could_be_newer_kind
    from databricks_job_rows
    lateral view posexplode(triggers) listed as place, item
),
-- The table may have no fields for the newer kinds. The API fills them in for every row, or it would look like an edit.
newer_kinds as (
    select workspace_id, job_id, item as described, row_number() over (partition by workspace_id, job_id order by place) as turn
    from api_definitions
    lateral view posexplode(triggers) listed as place, item
    where is_deployed and (item.model is not null or item.job_completion is not null)
),
numbered as (
    select
        *,
        case
            when could_be_newer_kind
                then count_if(could_be_newer_kind) over (partition by workspace_id, job_id, recorded_at order by position)
        end as turn
    from recorded
),
proposed_or_listed as (
    select workspace_id, job_id, recorded_at, snapshot, triggers
    from api_versions
    join api_definitions using (workspace_id, job_id, snapshot)
)
select
    workspace_id,
    job_id,
    recorded_at,
    0 as snapshot,
    position,
    coalesce(described, item) as item,
    case when trigger_count = 1 then trigger_type end as trigger_type,
    -- What the job's own flag means beside several triggers is not documented.
    coalesce(item.paused, not item.continuous.enabled, case when trigger_count = 1 then paused end, described.paused) as is_paused
from numbered
left join newer_kinds using (workspace_id, job_id, turn)
union all
select workspace_id, job_id, recorded_at, snapshot, place + 1, item, null, item.paused
from proposed_or_listed
lateral view posexplode(triggers) listed as place, item
