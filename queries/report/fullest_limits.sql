/*
summary = "The limits on workspaces, fullest first."
*/
select
    platform,
    coalesce(workspace_name, workspace_id) as workspace_name,
    limit_name,
    about,
    used,
    allowed,
    in_doubt,
    doubt,
    source,
    stated_on,
    count(*) over () as total_rows
from limit_usage
left join workspace_records using (platform, workspace_id)
where scope = 'workspace' and used > 0
order by used / greatest(allowed, 1) desc, workspace_id, limit_name
limit :most_rows
