/*
needs = ["adf_triggers"]
*/
-- The limit binds the storage account, across factories, so that stands in the place of a workspace.
select
    'adf' as platform,
    storage_account as workspace_id,
    'adf_storage_triggers_per_account' as limit_name,
    count(*) as used
from adf_trigger_rows
where is_current and is_on_storage and storage_account is not null
group by storage_account
