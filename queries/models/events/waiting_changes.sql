/*
summary = "The changes, inside coverage, after which a trigger that is still active has started no run."
grain = "job and change"
view = true
*/
select spans.*, target, name, is_listed, changed_at, covered_until_at
from served_changes
join event_trigger_spans as spans on served_changes.span_key = spans.span_key
where is_waiting and covered_until_at is not null and spans.to_at is null
