-- "main.raw.inbox" for a folder in /Volumes/main/raw/inbox/; null for a folder in no volume.
create temporary function volume_name(folder string)
returns string
return lower(replace(nullif(regexp_extract(folder, '^/Volumes/([^/]+/[^/]+/[^/]+)/', 1), ''), '/', '.'))
