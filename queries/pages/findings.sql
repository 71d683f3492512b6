/*
summary = "The findings, the gravest first."
*/
select * from findings order by rank
