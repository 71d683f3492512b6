/*
summary = "The folders that hold files, each with every watched folder that it is, or lies inside."
grain = "folder and watched folder"
*/
select folder, watched_folder
from (select distinct folder from file_sightings) as folders
cross join watched_depths
join watched_folders on concat(substring_index(folder, '/', depth), '/') = watched_folder
