/*
summary = "What each kind of trigger started in the window, and what came of it. Runs still going count only in the cost."
*/
select
    coalesce(trigger_kind, 'unknown') as trigger_kind,
    count_if(outcome is distinct from 'running') as runs,
    count_if(outcome = 'succeeded') as succeeded,
    count_if(is_failure(outcome)) as failed,
    count_if(outcome = 'skipped') as skipped,
    count_if(cost_usd is null and outcome is distinct from 'skipped') as unpriced_runs,
    sum(cost_usd) as cost_usd,
    sum(case when is_failure(outcome) then cost_usd end) as failed_cost_usd
from runs
where started_at >= :from_at
group by all
order by runs desc, trigger_kind
