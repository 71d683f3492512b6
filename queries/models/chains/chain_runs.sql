/*
summary = "Each pass through a chain of jobs, from its first run's start to its last run's end."
grain = "run that others followed, and that followed none"
public = true
run_sized = true
*/
with hops_1 as (
    select xxhash64(job_key, run_id) as run, xxhash64(upstream_job_key, upstream_run_id) as origin
    from chain_latency
    where upstream_run_id is not null
),
-- Each step doubles the reach. A workflow of the advised size is at most 50 jobs deep.
hops_2 as (
    select near.run, coalesce(far.origin, near.origin) as origin
    from hops_1 as near
    left join hops_1 as far on near.origin = far.run
),
hops_4 as (
    select near.run, coalesce(far.origin, near.origin) as origin
    from hops_2 as near
    left join hops_2 as far on near.origin = far.run
),
hops_8 as (
    select near.run, coalesce(far.origin, near.origin) as origin
    from hops_4 as near
    left join hops_4 as far on near.origin = far.run
),
hops_16 as (
    select near.run, coalesce(far.origin, near.origin) as origin
    from hops_8 as near
    left join hops_8 as far on near.origin = far.run
),
hops_32 as (
    select near.run, coalesce(far.origin, near.origin) as origin
    from hops_16 as near
    left join hops_16 as far on near.origin = far.run
),
hops_64 as (
    select near.run, coalesce(far.origin, near.origin) as origin
    from hops_32 as near
    left join hops_32 as far on near.origin = far.run
),
members as (
    select run, origin from hops_64
    union
    select origin, origin from hops_64
),
chained_runs as (
    select xxhash64(job_key, run_id) as run, *
    from runs
    left semi join (select job_key from chain_latency union select upstream_job_key from chain_latency) as linked
        using (job_key)
),
passes as (
    select
        origin as run,
        count(*) as runs,
        case when count(ended_at) = count(*) then max(ended_at) end as finished_at,
        max(named_struct('started_at', started_at, 'job_id', job_id)) as last_run,
        bool_and(outcome is not distinct from 'succeeded') as have_all_succeeded,
        case when count(cost_usd) = count(*) then sum(cost_usd) end as chain_cost_usd
    from members
    join chained_runs using (run)
    group by origin
)
select
    platform,
    workspace_id,
    job_id,  -- The job that the chain began with
    run_id,  -- Its run
    trigger_kind,  -- What started it; job_completion if the chain began with a run that is not loaded
    started_at,  -- When that run started
    finished_at as ended_at,  -- When the last of the chain's runs ended; null while one is running
    seconds_between(started_at, finished_at) as duration_seconds,  -- From start to finish, waits included
    runs,  -- The first run and all that followed from it
    last_run.job_id as last_job_id,  -- How far it got
    have_all_succeeded,  -- Every one of its runs succeeded
    chain_cost_usd as cost_usd,  -- Null unless all its runs can be priced
    job_key
from passes
join chained_runs using (run)
