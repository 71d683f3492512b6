/*
summary = "How many parts watched folders have. A path cut to each of these finds the watched folders above it in one join."
grain = "depth"
view = true
*/
select distinct size(split(watched_folder, '/')) - 1 as depth from watched_folders
