-- The seconds from one instant to another, fractions included.
create temporary function seconds_between(earlier timestamp, later timestamp)
returns double
return (unix_micros(later) - unix_micros(earlier)) / cast(1000000 as double)
