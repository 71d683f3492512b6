-- "1 run" or "1,200 runs".
create temporary function counted(amount bigint, noun string)
returns string
return concat(format_number(amount, 0), ' ', noun, case when amount = 1 then '' else 's' end)
