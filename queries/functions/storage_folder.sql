-- A folder's path or URL in the one spelling by which folders are compared, with a slash at its end.
create temporary function storage_folder(path string)
returns string
return concat(
    regexp_replace(regexp_replace(regexp_replace(path, '^(?i)(dbfs:)?/+volumes/', '/Volumes/'), '^(?i)s3[an]?:', 's3:'), '/+$', ''),
    '/'
)
