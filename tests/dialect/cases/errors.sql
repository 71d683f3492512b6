-- One expression a line that fails on Spark for some row of table.sql, and so must not give an answer here.
n / (id - 1)
x / 0
n % 0
n div 0
nums[0]
element_at(nums, 3)
cast('1.5' as int)
cast(concat(id, '.5') as int)
cast(n as int)
s = 1
to_date(s)
