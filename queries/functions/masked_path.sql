-- A path with *** for each part that may name a person. An Azure container is also written with an @, and stays.
create temporary function masked_path(path string)
returns string
return concat(
    regexp_extract(path, '^([a-z0-9]+://[^/]*)?', 0),
    regexp_replace(
        regexp_replace(path, '^[a-z0-9]+://[^/]*', ''),
        '[^/]*(@|%40|[0-9]{3}-[0-9]{2}-[0-9]{4}|[+][0-9]{10})[^/]*',
        '***'
    )
)
