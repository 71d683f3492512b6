/*
summary = "A trigger that had been starting runs was paused, and still is."
severity = "warning"
why = "Deploys pause triggers without saying so, as development mode does, and nothing fails afterwards."
fix = "Resume it, and set pause_status to UNPAUSED in its definition so that the next deploy keeps it."
waive = "When the pause is meant; give the waiver an expiry."
needs = ["definitions", "runs"]
*/
select
    platform,
    workspace_id,
    job_id,
    trigger_name,
    had_been_running as is_failing,
    evidence,
    runs_lost as weight
from standing_losses
left semi join (select job_key, kind from triggers where is_paused) as still_paused using (job_key, kind)
where change = 'paused'
