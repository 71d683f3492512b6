select
    job_key,
    'older clone' as cause,
    runs,
    unpriced_runs,
    cost_usd,
    'Pause this copy if the newer job of the same name replaces it' as action
from clones
where not is_newest and runs > 0
