/*
summary = "A watched path holds a wildcard."
severity = "error"
why = "Paths are taken literally, so the trigger is refused or watches a folder that does not exist."
fix = "Watch the folder above the wildcard, and pick the files in the job."
waive = "Never."
needs = ["definitions"]
*/
select
    platform,
    workspace_id,
    job_id,
    trigger_name,
    true as is_failing,
    concat('it watches ', path) as evidence,
    concat('Watch ', nullif(regexp_extract(path, '^([^*?]*/)', 1), ''), ' instead, and pick the files in the job.') as fix
from triggers
where contains(path, '*') or contains(path, '?')
