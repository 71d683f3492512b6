-- A crawler's job_id is its name, unless a job of its account has that name too.
create temporary function crawler_id(crawler string, names_of_both array<string>)
returns string
return case when array_contains(names_of_both, crawler) then concat(crawler, ' (crawler)') else crawler end
