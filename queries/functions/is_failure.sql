-- Whether a run with this outcome counts as a failure.
create temporary function is_failure(outcome string)
returns boolean
return outcome in ('failed', 'timed_out')
