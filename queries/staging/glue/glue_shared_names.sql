/*
summary = "The names that belong to both a job and a crawler, which Glue allows."
grain = "account"
*/
with mentions as (
    select workspace_id, action.job_name, action.crawler_name
    from exports.glue_triggers
    lateral view explode(actions) started as action
    union
    select workspace_id, watched.job_name, watched.crawler_name
    from exports.glue_triggers
    lateral view explode(conditions) awaited as watched
    union
    select workspace_id, name, null from exports.glue_jobs
    union
    select workspace_id, job_name, null from exports.glue_run_pages
    union
    select workspace_id, null, name from exports.glue_crawlers
    union
    select workspace_id, null, crawler_name from exports.glue_crawls
)
select workspace_id, array_sort(array_intersect(collect_set(crawler_name), collect_set(job_name))) as shared_names
from mentions
group by workspace_id
