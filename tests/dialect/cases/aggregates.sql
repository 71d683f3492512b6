-- One expression a line, evaluated for each group g of table.sql.
array(count(*), count(n), count(distinct b), count(distinct b, n), count_if(b), count(*) filter (where b), count_if(b) filter (where id > 1))
array(sum(n), sum(id), sum(distinct id), sum(n) filter (where b))
array(sum(x), avg(n), mean(x))
sum(quantity)
sum(quantity * quantity) -- typed
avg(id * 1.5)
avg(quantity) -- typed
round(100.0 * count_if(b) / count(*), 2)
sum(digits) -- typed
array(sum(later - ts), max(later - ts)) -- typed
array(min(s), max(s))
array(max_by(n, id), min_by(n, x), max_by(n, id) filter (where n is not null))
max_by(st, id)
max_by(id, struct(n, id))
min_by(id, struct(n, id))
max(named_struct('n', n, 'id', id))
array(max(st), min(st)) -- typed
array(bool_or(b), bool_and(b), any(b), some(b), every(b))
array(percentile(id, 0.95), median(x), median(quantity), percentile_cont(0.25) within group (order by x), percentile_cont(0.25) within group (order by x desc))
percentile(id, array(0.1, 0.5))
array(percentile_disc(0.5) within group (order by n), percentile_disc(0.5) within group (order by n desc))
array(approx_percentile(id, 0.5), percentile_approx(n, 0.5), approx_percentile(id, 0.34, 100), approx_percentile(id, 0.95))
array(sort_array(collect_list(n)), sort_array(array_agg(n)), sort_array(collect_list(n) filter (where b)))
sort_array(collect_set(b))
array_except(sort_array(collect_list(id)), collect_list(id + 1))
transform(array_sort(collect_list(struct(n, id))), e -> e.id)
array_join(sort_array(collect_set(s)), ',')
array(first(n), last(n), last(n, true), first(n) ignore nulls, any_value(n))
array(stddev(x), std(x), stddev_samp(x), stddev_pop(x), variance(x), var_samp(x), var_pop(x), covar_pop(x, id), covar_samp(x, id))
corr(x, id) filter (where g = 'a')
array(bit_and(id), bit_or(id), bit_xor(id))
mode(b)
cast(avg(cast(x as decimal(12, 2))) as string) -- typed
round(avg(x), 2) -- typed
sum(case when b then 1 else 0 end) * 100.0 / count(*) -- typed
sum(cast(id as float) / 3) > 0
array(min(d), max(d))
max(nums)
size(collect_set(st))
count(distinct st)
avg(later - ts) > interval 1 day -- typed
max_by(s, ts)
percentile(n, 0.5) filter (where id > 1)
array(listagg(s, '|') within group (order by id desc), string_agg(g))
sum(sum(id)) over (order by g)
try_sum(quantity) -- typed
try_avg(x)
regr_slope(x, id)
regr_intercept(x, id)
