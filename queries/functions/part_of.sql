-- "7 of 1,440".
create temporary function part_of(part bigint, whole bigint)
returns string
return concat(format_number(part, 0), ' of ', format_number(whole, 0))
