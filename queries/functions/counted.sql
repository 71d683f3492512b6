-- "1 run" or "3 runs".
create temporary function counted(amount bigint, noun string)
returns string
return concat(amount, ' ', noun, case when amount = 1 then '' else 's' end)
