with writes as (
    select distinct job_key as upstream_job_key, written_table, storage_folder(written_path) as written_folder
    from table_accesses
    where job_key is not null and accessed_at >= (select from_at from audit_window)
),
watches as (
    select job_key, kind, watched, url, condition = 'ALL_UPDATED' as needs_more
    from file_events
    join (select job_key, position, condition from triggers) as conditions using (job_key, position)
    where not coalesce(is_paused, false)
),
written_folders as (
    select distinct upstream_job_key, folder_in_volume(written_folder, volume_url) as folder
    from writes
    left join storage_volumes on volume_name(written_folder) = volume
    where written_folder is not null
),
enclosing_folders as (
    select distinct upstream_job_key, concat(substring_index(folder, '/', depth), '/') as url
    from written_folders
    cross join watched_depths
)
select upstream_job_key, job_key, 'table' as via, watched as through, needs_more
from watches
join (select distinct upstream_job_key, written_table from writes) as written on watched = written_table
where kind = 'table_update'
union all
select upstream_job_key, job_key, 'path', masked_path(watched), false
from watches
join enclosing_folders using (url)
where kind = 'file_arrival'
union all
select
    job_key(platform, coalesce(upstream.workspace_id, triggers.workspace_id), upstream.job_id),
    job_key,
    'completion',
    coalesce(condition, 'SUCCESS'),
    size(upstream_jobs) > 1
from triggers
lateral view explode(upstream_jobs) listed as upstream
where platform = 'databricks' and not coalesce(is_paused, false)
