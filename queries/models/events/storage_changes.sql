/*
summary = "What triggers react to: new files, and writes to tables."
grain = "new file, or table and instant"
view = true
*/
select 'file_arrival' as kind, folder as target, name, seen_at as changed_at, is_listed
from file_histories
where is_arrival
union all
select distinct 'table_update', written_table, '', accessed_at, false
from table_accesses
where written_table is not null
