/*
summary = "Spend in the audit window that a change of trigger might save."
grain = "job and cause"
*/
create table suspected_waste (
    job_key bigint,
    cause string,
    runs bigint,
    unpriced_runs bigint,
    cost_usd double comment 'Of the priced runs',
    action string
)
