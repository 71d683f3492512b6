select
    id, g, cast(n as bigint) as n, cast(x as double) as x, s, digits, b,
    cast(quantity as decimal(38, 18)) as quantity,
    cast(ts as timestamp) as ts, cast(later as timestamp) as later, cast(d as date) as d,
    nums, words, tags, st, items
from values
    (1, 'a', 7, 2.7, 'Hello wörld', '12', true, 1234.567891, '2026-01-31 10:15:30.75', '2026-02-28 10:15:30.25',
     '2026-01-31', array(3, 1, null, 3), array('b', 'a', null), map('k', 'v', 'team', null),
     named_struct('p', 1, 'q', 'x'), array(named_struct('p', 2, 'q', 'y'), named_struct('p', null, 'q', 'z'))),
    (2, 'a', -7, -2.5, ' a,b,,c_% ', '-3', false, 0.15, '2026-11-01 01:30:00', '2026-10-01 01:30:01',
     '2024-02-29', array(2, 5), array('c'), map('other', 'w'),
     named_struct('p', 1, 'q', null), array(named_struct('p', 5, 'q', null))),
    (3, 'a', null, 1.005, '', ' 5 ', true, 0.00001, '1969-12-31 23:59:58.9995', '2027-01-03 00:00:00',
     '2027-01-03', array(), array(), map(), named_struct('p', null, 'q', 'w'), array()),
    (4, 'b', null, null, null, null, null, null, null, null, null, null, null, null, null, null),
    (5, 'c', 3000000000, 12345678.9, 'abc', '0', false, 7, '2026-03-08 02:30:00', '2026-03-08 02:30:00',
     '2026-12-31', array(1), array('a', 'a'), map('k', ''), named_struct('p', 0, 'q', ''), null)
    as v(id, g, n, x, s, digits, b, quantity, ts, later, d, nums, words, tags, st, items)
