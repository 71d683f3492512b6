/*
summary = "Whether the tables that a scheduled run read had been written since the last good run began."
grain = "scheduled run with reads in lineage"
run_sized = true
*/
with own_tables as (
    select distinct job_key, written_table as read_table from table_accesses where job_key is not null
),
reads as (
    select job_key, run_id, read_table, max(accessed_at) as read_at
    from table_accesses
    left anti join own_tables using (job_key, read_table)
    -- Lineage also lists the tables under a view.
    where run_id is not null and coalesce(read_table, read_path) is not null
        and coalesce(read_type, '') not in ('VIEW', 'METRIC_VIEW')
    group by job_key, run_id, read_table
),
timeline as (
    select job_key, run_id, read_table, read_at as happened_at, false as is_write from reads
    union all
    select null, null, written_table, accessed_at, true from table_accesses where written_table is not null
),
dated as (
    select
        *,
        max(case when is_write then happened_at end) over (partition by read_table order by happened_at) as written_at,
        bool_or(is_write) over (partition by read_table) as is_ever_written
    from timeline
),
by_run as (
    select
        job_key,
        run_id,
        max(written_at) as written_at,
        count_if(is_ever_written) as seen_inputs,
        count_if(not is_ever_written) as unseen_inputs,
        array_sort(collect_set(read_table)) as table_names
    from dated
    where not is_write
    group by job_key, run_id
),
compared as (
    select
        by_run.*, trigger_kind, started_at, cost_usd,
        max(case when outcome = 'succeeded' then started_at end) over (
            partition by by_run.job_key order by started_at, by_run.run_id rows between unbounded preceding and 1 preceding
        ) as good_run_at
    from by_run
    join runs on by_run.job_key = runs.job_key and by_run.run_id = runs.run_id
)
select
    job_key,
    run_id,
    trigger_kind,
    started_at,
    cost_usd,
    table_names,
    not coalesce(written_at >= good_run_at, false) as saw_no_write,
    -- An input that lineage never saw written may be written where lineage does not look.
    case when written_at >= good_run_at then false when unseen_inputs = 0 then true end as has_nothing_new
from compared
where trigger_kind in ('cron', 'periodic') and good_run_at is not null and seen_inputs > 0
