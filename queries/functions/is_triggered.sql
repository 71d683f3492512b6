-- Whether one of the job's own triggers started a run of this kind.
create temporary function is_triggered(trigger_kind string)
returns boolean
return trigger_kind not in ('manual', 'parent_job')
