/*
summary = "Sightings of files, with which of them brought a new file and which is the last."
grain = "file and sighting"
view = true

[thresholds.upload_seconds]
default = 3600
about = "A listing dates a file by when its upload began. A notification up to this much later tells of the same upload"
*/
with repeated as (
    select
        *,
        lead(case when not is_listed and not is_removal then seen_at end) over history
            <= plus_seconds(seen_at, :upload_seconds) and is_listed as is_superseded,
        max(listed_at) over file as last_listed_at,
        bool_or(is_listed) over file as was_listed
    from file_sightings
    left semi join repeated_files on xxhash64(folder, name) = file_key
    window
        file as (partition by folder, name),
        history as (partition by folder, name order by seen_at, is_listed desc, length(sequencer), sequencer, is_removal)
)
select
    folder, name, seen_at, is_listed, last_listed_at as listed_at, was_listed,
    -- Writing a file that is there already, or telling of it again, starts no run.
    not is_removal and coalesce(lag(is_removal) over history, true) as is_arrival,
    not is_removal and lead(is_removal) over history is null as is_present
from repeated
where is_superseded is not true
window history as (partition by folder, name order by seen_at, is_listed desc, length(sequencer), sequencer, is_removal)
union all
select folder, name, seen_at, is_listed, listed_at, is_listed, not is_removal, not is_removal
from file_sightings
left anti join repeated_files on xxhash64(folder, name) = file_key
