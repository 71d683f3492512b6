/*
summary = "Crawls, each once, however many exports show it. A page that names no crawler is placed by a crawl that does."
grain = "crawl; job_id is null where its crawler is not known"
*/
with named as (
    select * from exports.glue_crawls where crawler_name is not null
),
unnamed as (
    select * from exports.glue_crawls where crawler_name is null
),
matches as (
    select unnamed.workspace_id, unnamed.page_id, named.crawler_name, 3 as strength
    from unnamed
    join named on unnamed.workspace_id = named.workspace_id and unnamed.crawl_id = named.crawl_id
    union all
    -- A crawler's latest crawl is the newest on its page.
    select
        unnamed.workspace_id, unnamed.page_id, named.crawler_name,
        case when unnamed.started_at = named.started_at then 2 else 1 end
    from unnamed
    join named
        on unnamed.workspace_id = named.workspace_id and unix_seconds(unnamed.started_at) = unix_seconds(named.started_at)
    where unnamed.crawl_id = unnamed.page_id and (named.crawl_id is null or named.ended_at is null)
),
owners as (
    select workspace_id, page_id, min(crawler_name) as owner
    from (
        select * from matches qualify strength = max(strength) over (partition by workspace_id, page_id)
    ) as best
    group by all
    having count(distinct crawler_name) = 1
),
placed as (
    select
        * except (crawler_name),
        coalesce(crawler_name, max(owner) over (partition by workspace_id, crawl_id)) as crawler_name
    from exports.glue_crawls
    left join owners using (workspace_id, page_id)
),
-- A crawler makes one crawl at a time, so rows that overlap are one crawl.
marked as (
    select
        *,
        coalesce(crawler_name, crawl_id) as lane,
        coalesce(started_at >= max(greatest(ended_at, plus_seconds(started_at, 5))) over (
            partition by workspace_id, coalesce(crawler_name, crawl_id)
            order by started_at, ended_at
            rows between unbounded preceding and 1 preceding
        ), true) as is_new
    from placed
),
numbered as (
    select *, count_if(is_new) over (partition by workspace_id, lane order by started_at) as crawl_number
    from marked
),
merged as (
    select
        workspace_id,
        crawler_name,
        coalesce(
            max(case when dpu_hours is not null then crawl_id end),
            max(crawl_id),
            concat('crawl_', unix_seconds(min(started_at)))
        ) as run_id,
        max(workflow_run_id) as workflow_run_id,
        min(started_at) as started_at,
        max(ended_at) as ended_at,
        glue_outcome(max(final_state)) as outcome,
        max(dpu_hours) as dpu_hours
    from numbered
    group by workspace_id, crawler_name, lane, crawl_number
)
select
    merged.*,
    crawler_id(crawler_name, shared_names) as job_id,
    -- get-crawlers shows when the latest crawl began, but not when it ended.
    crawler_name is not null and (ended_at is not null or coalesce(outcome = 'running', false)) as is_run
from merged
left join glue_shared_names using (workspace_id)
