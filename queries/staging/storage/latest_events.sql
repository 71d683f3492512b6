select max(happened_at) as happened_at from exports.file_notifications
union all
select max(written_at) from exports.listed_files
union all
select max(modification_time) from exports.list_output
union all
select max(last_modified_date) from exports.inventory_table
