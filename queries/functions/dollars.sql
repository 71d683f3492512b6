-- "$12.50".
create temporary function dollars(usd double)
returns string
return concat('$', cast(cast(round(usd, 2) as decimal(18, 2)) as string))
