-- One query a line. Column names are compared too.
select ID, t.s, st.p, tags.k, cast(n as string), 1 from t order by id
select count(*), max(id) from t
select id, p, e from t lateral view posexplode(nums) v as p, e order by id, p
select id, v.p, v.e from t lateral view outer posexplode(nums) v as p, e order by id, p
select id, e.q, w from t lateral view outer explode(items) as e lateral view explode(words) as w order by 1, 2, 3
select id, k, v from t lateral view explode(tags) e as k, v order by id, k
select id, p, q from t lateral view inline(items) v order by id, q -- typed
select id, explode_outer(nums) as e from t order by id, e
select id, posexplode(words) from t order by id, pos
select id, explode(tags) as (k, v) from t order by id, k
select id, e from t, lateral explode(nums) as v(e) order by id, e
select * from explode(array(1, 2))
select id from range(1, 4)
with ranked as (select id, items, row_number() over (partition by g order by id) as rn from t) select id, trigger from ranked lateral view explode(items) as trigger where rn = 1 order by trigger.q
select g, to_date(ts) as day, size(filter(nums, e -> e > 1)) as big, sum(n) as n from t group by all order by all
select date_trunc('year', ts) as y, exists(nums, e -> e > 4) as e, count(*) as c from t group by date_trunc('year', ts), exists(nums, e -> e > 4) order by 1, 2
select id / n as ratio, sum(id) as total from t group by all order by 1
select g as name, sum(id) as id from t group by name having id > 4 order by -id
select -id as id from t order by id + 1
select id from t order by st desc, id -- typed
select id from t order by n desc, id limit 3 offset 1
select id from t order by id limit all
select g, b, grouping(b) as gb, grouping_id(g, b) as gi, count(*) as c from t group by rollup (g, b) order by all
select g, b, count(*) as c from t group by g, b with cube order by all
select g, count(*) as c from t group by grouping sets ((g), ()) order by all
select id, lag(n) over w as before, sum(n) over w as total from t window w as (partition by g order by id) order by id
select id from t qualify row_number() over (partition by g order by id desc) = 1 order by id
select * except (g) from (select id, g, n from t) order by id
select st.* from t order by id -- typed
select id + 1 as next, next * 2 as twice from t order by id
select id / id as one, one * 2 as two from t
select id / id as one, count(*) as c from t group by one
select id, sum(id) over v as total from t window w as (order by id), v as w order by id
select g, sum(n) as total from t group by g order by sum(n) desc, max(id)
select g, count(*) as c from t group by 1 having count(*) > 1 or g = 'b' order by c, g
select id from t union all select 1 intersect select 2 order by 1
select s.interval, s.end, s.default from (select named_struct('interval', 1, 'end', 2, 'default', 3) as s)
select 'all' as scope, count(*) as c from t where id > 9 group by all
select 2 as two, id from t order by two, id desc
select to_date(ts) as ts, count(*) as c from t group by to_date(ts) order by ts
select lower(g) as g, count(*) as c from t group by g having g <> 'b' order by g
select id, n from t where n not in (select n from t where id < 3) order by id
select count(*) as c from t a left join t b on a.id = b.id and b.id in (select 1)
select id, (select count(*) from t u where u.n > t.n) as above from t order by id
select x.id from t x join (select id from t order by id limit 2) using (id) order by x.id
select id, e.pos, e.col from t lateral view posexplode(words) e order by id, pos
select g, count(*) as c from t group by g qualify rank() over (order by c desc) = 1
select 1 as one, g, rank() over (order by count(*)) as r from t group by 1, g order by g
select 1 as one, g from t group by all order by g
select id, row_number() over (order by id desc) as n from t qualify id > 3 order by id
select 'all' as scope, count(*) as c from t group by scope
select g, sum(id) / sum(sum(id)) over () as share from t group by g order by share desc, g
select explode(sequence(date '2026-01-30', date '2026-02-01', interval 1 day)) as day
select g, explode(sort_array(collect_list(id))) as id from t group by g order by id
select a.id, e from t a join t b on a.id = b.id lateral view explode(b.nums) v as e where e > 2 order by 1, 2
select id from t where digits in (select id from t) -- typed
select distinct g from t order by g desc
select a.id from t a left anti join (select 1 as id) b using (id) order by id
select id from t left semi join (values (1), (2)) b(k) on id = k order by id
select id, a.g, b.n from t a full join (select id + 1 as id, n from t) b using (id) order by id
select * from (select g, id from t) a join (select n, id from t) b using (id) order by id -- typed
select * from (select g, id from t) a natural right join (select n, id + 1 as id from t) b order by id -- typed
select a.id, b.id as other, c.n from t a join t b on a.id = b.id + 1 join t c using (id) order by 1 -- typed
select a.id, b.k from t a, values (1), (2) as b(k) where a.id < 3 order by 1, 2
select id, (select max(n) from t u where u.g = t.g) as top from t where exists (select 1 from t u where u.id = t.id + 1) and id not in (select 2) order by id
select id from t union all select 1 union select 9 except select 2 order by id limit 4
(select id from t order by id limit 1) union all (select id from t intersect select 5) order by 1
with recursive r(n) as (select 1 union all select n + 1 from r where n < 4) select n from r order by n
with T as (select id * 2 as id from t) select max(id) as top from t
select * from values (1, 'a'), (2, null) order by col1
select /*+ broadcast(t) */ id as `odd "name` from identifier('t') order by identifier('id'); -- done
select count(distinct *) as n from (select g, b from t)
select * from (select b, g from t) pivot (count(*) for g in ('a' as first, 'b' as second, 'z')) order by b -- typed
select * from (select id % 2 as odd, g, n, s from t) pivot (sum(n) * 2 as twice, max(s) as top for g in ('a', 'c')) order by odd -- typed
select `1` + 1 as next, `2` from (select id, x from t) pivot (round(avg(x), 1) for id in (1, 2)) -- typed
select * from (select g, st from t) pivot (max(st.p) for g in ('a', 'b')) -- typed
select * from (select id, n, x from t) unpivot (amount for what in (n, x as ex)) order by id, what -- typed
select u.id, what, amount from (select id, s, digits from t) unpivot include nulls (amount for what in (s, digits)) u order by 1, 2 -- typed
