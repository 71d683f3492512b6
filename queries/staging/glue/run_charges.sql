/*
needs = ["listings"]

[thresholds.glue_dpu_hour_usd]
default = 0.44
about = "The price of a DPU-hour for Glue jobs before version 6, and for crawlers. It varies by region"

[thresholds.glue_flex_dpu_hour_usd]
default = 0.29
about = "The price of a DPU-hour for Flex jobs before Glue 6"

[thresholds.glue_6_dpu_hour_usd]
default = 0.308
about = "The price of a DPU-hour for jobs on Glue 6 and later"

[thresholds.glue_6_flex_dpu_hour_usd]
default = 0.203
about = "The price of a DPU-hour for Flex jobs on Glue 6 and later"
*/
with sized as (
    select
        *,
        try_cast(regexp_extract(glue_version, '^[0-9]+', 0) as int) as major_version,
        coalesce(max_capacity, workers * case
            when worker_type = 'STANDARD' then 1
            when worker_type = 'G.025X' then 0.25
            else try_cast(regexp_extract(worker_type, '^[GZ][.]([0-9]+)X$', 1) as double)
        end) as dpus
    from exports.glue_job_runs
),
metered as (
    select
        *,
        case
            when final_state is null then null
            when dpu_seconds > 0 then dpu_seconds
            when execution_seconds = 0 or refused_for is not null then 0
            -- Spark, which needs two DPUs or more, was billed for ten minutes at least before Glue 2.
            when execution_seconds > 0
                then dpus * greatest(execution_seconds, case when major_version < 2 and dpus > 1 then 600 else 60 end)
        end / 3600 as dpu_hours
    from sized
)
select
    'glue' as platform,
    workspace_id,
    job_name as job_id,
    run_id,
    dpu_hours * case
        -- These workers have prices of their own, which we do not know.
        when startswith(worker_type, 'R.') or contains(worker_type, 'GRAVITON') then null
        when major_version >= 6 and execution_class = 'FLEX' then :glue_6_flex_dpu_hour_usd
        when major_version >= 6 then :glue_6_dpu_hour_usd
        when execution_class = 'FLEX' then :glue_flex_dpu_hour_usd
        else :glue_dpu_hour_usd
    end as cost_usd
from metered
union all
select 'glue', workspace_id, job_id, run_id, case when ended_at is not null then dpu_hours * :glue_dpu_hour_usd end
from glue_crawl_runs
where is_run
