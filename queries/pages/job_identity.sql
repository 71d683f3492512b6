/*
summary = "One job."
*/
select job_key, job_id, platform, name, workspace_name, owner, is_deleted, url
from all_jobs
where job_id = :job_id and workspace_id = :workspace_id and platform = :platform
