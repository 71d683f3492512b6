/*
summary = "A job has the same trigger twice, or two active schedules that coincide."
severity = "warning"
why = "Both ask for a run at once, so the work is done twice or one run is skipped."
fix = "Remove one, or change the schedules so that they do not meet."
waive = "When the two pass different parameters."
needs = ["definitions"]
*/
with pairs as (
    select
        one.platform,
        one.workspace_id,
        one.job_id,
        concat(
            'triggers ', coalesce(one.trigger_name, cast(one.position as string)),
            ' and ', coalesce(other.trigger_name, cast(other.position as string))
        ) as both_triggers,
        one.in_words,
        other.in_words as other_in_words,
        one.settings = other.settings as is_same,
        one.schedule_key,
        other.schedule_key as other_schedule_key,
        coalesce(one.is_paused, false) or coalesce(other.is_paused, false) as has_pause
    from triggers as one
    join triggers as other on one.job_key = other.job_key and one.kind = other.kind and one.position < other.position
    -- Triggers whose settings we cannot read may well differ, and those on demand never fire by themselves.
    where (one.settings <> one.kind or one.kind = 'continuous') and one.kind <> 'on_demand'
)
select
    platform,
    workspace_id,
    job_id,
    true as is_failing,
    case
        when is_same then concat(both_triggers, ' both fire ', in_words)
        else concat(
            both_triggers, ' (', in_words, '; ', other_in_words, ') are next due together on ', utc_minute(coincides_at)
        )
    end as evidence
from pairs
left join schedule_overlaps using (schedule_key, other_schedule_key)
where is_same or (coincides_at is not null and not has_pause)
