/*
summary = "A trigger is paused and resumed again and again."
severity = "info"
why = "When each deploy pauses it and someone resumes it by hand, runs are lost in between, and one day nobody does."
fix = "Set pause_status to UNPAUSED in its definition, and check the mode and presets of the bundle target."
waive = "When it is paused for regular maintenance."
needs = ["definitions"]

[thresholds.flapping_pauses]
default = 3
about = "How many times in the window a trigger must have been paused"
*/
select
    platform,
    workspace_id,
    job_id,
    trigger_name,
    count(distinct changed_at) >= :flapping_pauses as is_failing,
    concat(
        '"', before, '" was paused ', counted(count(distinct changed_at), 'time'), ', the last on ', utc_minute(max(changed_at)),
        coalesce(concat('; ', counted(sum(runs_lost), 'run'), ' lost'), '')
    ) as evidence,
    sum(runs_lost) as weight
from trigger_changes
where change = 'paused' and changed_at >= (select from_at from audit_window)
group by platform, workspace_id, job_id, trigger_name, before
