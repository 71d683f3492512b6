/*
summary = "The ledger's due times that pairing alone does not settle."
grain = "job and due time"
run_sized = true
*/
select platform, workspace_id, job_id, job_key, due_at, run_id, delay_seconds, start_latency_seconds
from due_pairs
join ledger_starts using (job_key)
join all_jobs using (job_key)
where status is null and (run_id is not null or due_at >= starts_at)
