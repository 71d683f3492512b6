/*
summary = "The links between jobs that are themselves started by a link, and so may be part of a loop."
grain = "upstream job, downstream job and way"
*/
select distinct
    upstream_job_key,
    job_links.job_key,
    coalesce(upstream.name, upstream.job_id) as upstream_name,
    coalesce(started.name, started.job_id) as name,
    concat(started.workspace_id, '/', started.job_id) as sort_key,
    trigger_name,
    via,
    through,
    scope,
    coalesce(needs_more, false) as needs_more
from job_links
join all_jobs as upstream on upstream_job_key = upstream.job_key
join all_jobs as started on job_links.job_key = started.job_key
where upstream_job_key in (select job_key from job_links)
