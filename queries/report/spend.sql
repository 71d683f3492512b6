/*
summary = "What the window's runs cost, and how much of that was wasted. Null where nothing could be priced."
*/
with spent as (
    select
        count(*) as runs,
        count_if(cost_usd is null and outcome is distinct from 'skipped') as unpriced_runs,
        sum(cost_usd) as cost_usd
    from runs
    where started_at >= :from_at
),
wasted as (
    select
        coalesce(sum(case when basis = 'measured' then runs end), 0) as wasted_runs,
        sum(case when basis = 'measured' then cost_usd end) as measured_waste_usd,
        sum(case when basis = 'suspected' then cost_usd end) as suspected_waste_usd
    from savings
)
select * from spent cross join wasted
