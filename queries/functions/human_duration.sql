-- "45 s", "12 min", "2.5 h", "31 h" or "6 days".
create temporary function human_duration(seconds double)
returns string
return case
    when seconds < 120 then concat(cast(round(seconds) as bigint), ' s')
    when seconds < 7200 then concat(cast(round(seconds / 60) as bigint), ' min')
    when seconds < 36000 then concat(replace(cast(round(seconds / 3600, 1) as string), '.0', ''), ' h')
    when seconds < 259200 then concat(cast(round(seconds / 3600) as bigint), ' h')
    else concat(cast(round(seconds / 86400) as bigint), ' days')
end
