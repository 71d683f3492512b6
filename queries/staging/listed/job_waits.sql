/*
needs = ["listings"]
*/
select distinct
    job_key,
    trigger_name,
    scope,
    upstream_job_key,
    array(outcome) as outcomes,
    needs_all and is_active as needs_all,
    false as follows_manual_runs
from listed_links
