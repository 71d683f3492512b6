-- Our word for a trigger_type of the Databricks system tables.
create temporary function databricks_trigger_kind(trigger_type string)
returns string
return case
    when trigger_type = 'CRON' then 'cron'
    when trigger_type = 'FILE_ARRIVAL' then 'file_arrival'
    when trigger_type = 'TABLE' then 'table_update'
    when trigger_type = 'PERIODIC' then 'periodic'
    when trigger_type in ('ONETIME', 'ONETIME_RETRY') then 'manual'
    when trigger_type = 'RUN_JOB_TASK' then 'parent_job'
    when trigger_type in ('CONTINUOUS', 'CONTINUOUS_RESTART') then 'continuous'
    when trigger_type = 'MODEL' then 'model'
    when trigger_type = 'JOB_COMPLETION' then 'job_completion'
    when trigger_type is not null then 'other'
end
