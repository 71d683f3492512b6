/*
summary = "Finds the files that were sighted more than once. Most are not, and need no sorting."
grain = "hash of a path"
*/
select xxhash64(folder, name) as file_key
from file_sightings
group by all
having count(*) > 1
