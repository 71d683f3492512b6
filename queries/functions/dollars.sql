-- "$1,212.50".
create temporary function dollars(usd double)
returns string
return concat('$', format_number(round(usd, 2), 2))
