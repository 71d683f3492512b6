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
    case when trigger_name is not null then 'Start the trigger again, and check that no deploy stops it.' end as fix,
    runs_lost as weight
from standing_losses
left semi join triggers
    on standing_losses.job_key = triggers.job_key
    and standing_losses.kind = triggers.kind
    and standing_losses.trigger_name is not distinct from triggers.trigger_name
    and is_paused
where change = 'paused'
