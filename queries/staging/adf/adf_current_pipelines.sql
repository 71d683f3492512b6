/*
summary = "The Data Factory pipelines that exist now."
grain = "pipeline"
view = true
*/
select workspace_id, name, activity_types, called_pipelines, concurrency
from exports.adf_pipelines
qualify row_number() over (partition by workspace_id, name order by snapshot desc) = 1 and not is_deleted
