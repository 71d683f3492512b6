/*
needs = ["listings"]
*/
-- A loop that nothing starts is a dead chain, so only the triggers that can fire are links.
select upstream_job_key, job_key, trigger_name, 'completion' as via, outcome as through, scope
from listed_links
left semi join (select * from chain_verdicts where can_fire) as live using (platform, workspace_id, trigger_name)
where is_active
