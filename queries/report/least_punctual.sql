/*
summary = "The jobs with most missed and late runs in the window."
*/
select
    coalesce(name, all_jobs.job_id) as job,
    all_jobs.platform,
    workspace_name,
    due,
    late,
    missed,
    unknown,
    count(*) over () as total_rows
from recent_due_counts
join all_jobs using (job_key)
where late + missed > 0
order by late + missed desc, all_jobs.workspace_id, all_jobs.job_id
limit :most_rows
