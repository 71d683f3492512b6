/*
summary = "A trigger that had been starting runs was removed, and still is."
severity = "warning"
why = "An update replaces the whole list of triggers, so any that is left out is lost."
fix = "Deploy the job again with the whole list, the lost trigger included."
waive = "When the removal is meant."
needs = ["definitions", "runs"]
*/
select
    platform,
    workspace_id,
    job_id,
    trigger_name,
    had_been_running as is_failing,
    evidence,
    case when trigger_name is not null then 'Create the trigger again, or add the job to it again.' end as fix,
    runs_lost as weight
from standing_losses
where change = 'removed'
