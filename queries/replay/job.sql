/*
summary = "The Databricks jobs that have an id or a name."
*/
select workspace_id, workspace_name, job_id, coalesce(name, job_id) as name, trigger_count, job_key
from jobs
where platform = 'databricks' and (job_id = :job_id or name = :job_id)
order by workspace_name, workspace_id, job_id
