/*
summary = "The dearest waste of each basis."
*/
select
    savings.*,
    coalesce(savings.name, savings.job_id) as job,
    workspace_name,
    count(*) over (partition by basis) as total_rows
from savings
join all_jobs on savings.job_key = all_jobs.job_key
qualify row_number() over (partition by basis order by rank) <= :most_rows
order by basis, rank
