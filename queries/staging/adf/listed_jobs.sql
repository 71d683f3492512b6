select 'adf' as platform, workspace_id, name as job_id, snapshot, is_deleted, name, 'pipeline' as job_type
from exports.adf_pipelines
