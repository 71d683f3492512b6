-- Our word for a result_state of the Databricks system tables; null for one that we do not know.
create temporary function databricks_outcome(result_state string)
returns string
return case
    when result_state = 'SUCCEEDED' then 'succeeded'
    when result_state is null then 'running'
    when result_state in ('FAILED', 'ERROR') then 'failed'
    when result_state in ('SKIPPED', 'BLOCKED') then 'skipped'
    when result_state in ('CANCELLED', 'CANCELED') then 'cancelled'
    when result_state = 'TIMED_OUT' then 'timed_out'
end
