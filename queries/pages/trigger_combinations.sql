/*
summary = "The commonest sets of kinds on jobs with several triggers."
needs = ["definitions"]
*/
select trigger_kinds, count(*) as jobs
from jobs
where is_multiple
group by trigger_kinds
order by jobs desc, trigger_kinds
limit 8
