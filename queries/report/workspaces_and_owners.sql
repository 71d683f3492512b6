/*
summary = "What a report can be cut by."
*/
select workspace_id, workspace_name, owner from all_jobs
union
select workspace_id, workspace_name, owner from findings
