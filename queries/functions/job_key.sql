-- One number for a job, since an id is unique only in its workspace. It is for joins: it differs between engines.
create temporary function job_key(platform string, workspace_id string, job_id string)
returns bigint
return xxhash64(platform, workspace_id, job_id)
