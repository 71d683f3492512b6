-- Our word for the final state of a Glue run or crawl; null for one that we do not know.
create temporary function glue_outcome(glue_state string)
returns string
return case
    when glue_state is null then 'running'
    when glue_state = 'SUCCEEDED' then 'succeeded'
    when glue_state in ('FAILED', 'ERROR') then 'failed'
    when glue_state in ('STOPPED', 'CANCELLED') then 'cancelled'
    when glue_state = 'TIMEOUT' then 'timed_out'
end
