/*
summary = "What runs cost, and how much of the period had any."
needs = ["runs", "usage", "prices"]
*/
select
    count(*) as runs,
    count(cost_usd) as priced_runs,
    sum(cost_usd) as cost_usd,
    min(started_at) as first_started_at
from runs
