-- The cloud URL of a folder in the volume that is stored at volume_url; without that, the folder as it is compared.
create temporary function folder_in_volume(folder string, volume_url string)
returns string
return coalesce(
    concat(volume_url, regexp_replace(folder, '^/Volumes/[^/]+/[^/]+/[^/]+/', '')),
    concat(
        '/Volumes/', lower(nullif(regexp_extract(folder, '^/Volumes/([^/]+/[^/]+/[^/]+/)', 1), '')),
        regexp_replace(folder, '^/Volumes/[^/]+/[^/]+/[^/]+/', '')
    ),
    folder
)
