/*
summary = "How long each run that another job's completion started came after it."
grain = "run started by another job's completion"
public = true
run_sized = true

[thresholds.chain_pairing_seconds]
default = 21600
about = "Where no export names a run's upstream run, it is the latest to end within this many seconds before it"

[thresholds.chain_guess_seconds]
default = 600
about = "A run whose trigger is not recorded, such as a crawl, follows an upstream run only within this many seconds"
*/
with linked_runs as (
    select *
    from (
        select job_key, platform, workspace_id, job_id, run_id, trigger_kind, started_at, ended_at, outcome
        from runs
        left semi join (select job_key from job_waits union select upstream_job_key from job_waits) as linked using (job_key)
    ) as own
    left join (
        select job_key, run_id, trigger_name, scope, workflow_run_id, predecessors from run_origins
    ) as origins using (job_key, run_id)
),
followers as (
    select *, coalesce(trigger_name, '') as lane
    from linked_runs
    left semi join job_waits using (job_key)
    where coalesce(trigger_kind, 'job_completion') = 'job_completion'
),
-- A lane is a job's runs by one trigger, or all its runs that name none.
lane_waits as (
    select job_waits.*, lane
    from (select distinct job_key, lane from followers) as lanes
    join job_waits on lanes.job_key = job_waits.job_key
    where lane in ('', job_waits.trigger_name)
),
lanes as (
    select
        lane_waits.job_key,
        lane,
        case when count(distinct upstream_job_key) = 1 then min(upstream_job_key) end as only_upstream_key,
        -- The upstream job whose runs are not loaded may have been the last to end.
        bool_or(needs_all and loaded.job_key is null) as lacks_upstream_runs
    from lane_waits
    left join (select distinct job_key from linked_runs) as loaded on upstream_job_key = loaded.job_key
    group by lane_waits.job_key, lane
),
endings as (
    select distinct
        lane_waits.job_key,
        lane,
        workflow_run_id,
        named_struct('ended_at', ended_at, 'run_id', run_id, 'job_key', upstream_job_key, 'job_id', job_id) as upstream
    from lane_waits
    join linked_runs on upstream_job_key = linked_runs.job_key
    where array_contains(outcomes, outcome)
        and (follows_manual_runs or trigger_kind is distinct from 'manual')
        and coalesce(lane_waits.scope = linked_runs.scope, true)
),
named as (
    select follower_key as job_key, follower_id as run_id, 1 as certainty, named_struct(
        'ended_at', ended_at, 'run_id', earlier.run_id, 'job_key', earlier.job_key, 'job_id', earlier.job_id
    ) as upstream
    from (
        select job_key as follower_key, run_id as follower_id, earlier
        from followers
        lateral view explode(predecessors) listed as earlier
    ) as stated
    left join linked_runs on earlier.job_key = linked_runs.job_key and earlier.run_id = linked_runs.run_id
),
in_same_workflow_run as (
    select job_key, run_id, 2 as certainty, upstream
    from followers
    join endings using (job_key, lane, workflow_run_id)
    where upstream.ended_at <= started_at
),
by_time as (
    select
        job_key,
        run_id,
        lane,
        happened_at,
        trigger_kind,
        max(upstream) over (partition by job_key, lane order by happened_at) as upstream
    from (
        select job_key, lane, upstream.ended_at as happened_at, upstream, null as run_id, null as trigger_kind from endings
        union all
        select job_key, lane, started_at, null, run_id, trigger_kind from followers
    ) as timeline
),
candidates as (
    select * from named
    union all
    select * from in_same_workflow_run
    union all
    select job_key, run_id, 3, upstream
    from by_time
    join lanes using (job_key, lane)
    where run_id is not null
        and not lacks_upstream_runs
        and seconds_between(upstream.ended_at, happened_at)
            <= case when trigger_kind is null then :chain_guess_seconds else :chain_pairing_seconds end
),
pairs as (
    select *
    from candidates
    qualify row_number() over (
        partition by job_key, run_id order by certainty, upstream.ended_at desc nulls first, upstream.run_id
    ) = 1
),
upstream_jobs as (
    select job_key as only_upstream_key, job_id as only_upstream_id
    from all_jobs
    left semi join job_waits on all_jobs.job_key = job_waits.upstream_job_key
)
select
    platform,
    workspace_id,
    job_id,
    run_id,  -- The run that was started
    trigger_name,  -- Where the run names its trigger
    started_at,  -- When it started
    coalesce(upstream.job_id, only_upstream_id) as upstream_job_id,  -- Of several that it waited for, the last to end
    upstream.run_id as upstream_run_id,  -- Null where that run is not loaded
    upstream.ended_at as upstream_ended_at,  -- When the upstream run's last attempt ended
    seconds_between(upstream.ended_at, started_at) as latency_seconds,  -- From then to this run's start
    certainty = 3 as is_inferred,  -- The two were paired by time, as no export names the upstream run
    coalesce(upstream.job_key, only_upstream_key) as upstream_job_key,  -- The upstream job's job_key
    job_key
from followers
left join pairs using (job_key, run_id)
left join lanes using (job_key, lane)
left join upstream_jobs using (only_upstream_key)
where trigger_kind is not null or certainty is not null
