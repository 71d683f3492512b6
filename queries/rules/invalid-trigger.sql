/*
summary = "The service would refuse a trigger, for a reason that no other rule names."
severity = "error"
why = "The deploy fails, or the trigger is never saved."
fix = "Correct the definition as the evidence says."
needs = ["definitions"]
*/
select platform, workspace_id, job_id, trigger_name, true as is_failing, problem as evidence
from definition_faults
