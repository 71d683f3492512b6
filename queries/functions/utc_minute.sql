-- "2026-11-03 08:10 UTC".
create temporary function utc_minute(instant timestamp)
returns string
return concat(date_format(instant, 'yyyy-MM-dd HH:mm'), ' UTC')
