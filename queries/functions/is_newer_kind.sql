-- Whether a trigger_type of the jobs table can stand for a kind that the table may have no fields for.
create temporary function is_newer_kind(trigger_type string)
returns boolean
return coalesce(trigger_type not in ('CRON', 'PERIODIC', 'CONTINUOUS', 'FILE_ARRIVAL', 'TABLE'), true)
