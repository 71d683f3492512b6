"""Aggregate and window functions."""

from sqlglot import exp

from triggerscope.dialect import types
from triggerscope.dialect.arithmetic import rounded_to
from triggerscope.dialect.casts import coerce, ordering, sort_key
from triggerscope.dialect.functions.call import Call, by_name, choose, converted, named_handlers
from triggerscope.dialect.types import BIGINT, DOUBLE, INTEGERS, INTERVAL, TEXT
from triggerscope.dialect.values import UnsupportedError, Value, listed, string

_PICKS = {"first": "first", "first_value": "first", "any_value": "first", "last": "last", "last_value": "last"}
MAY_IGNORE_NULLS = {*_PICKS, "lead", "lag", "nth_value"}
ORDERED = {"percentile_cont", "percentile_disc", "listagg", "string_agg"}

_RENAMED = by_name(
    {
        "bool_or|any|some(boolean) -> boolean": "bool_or",
        "bool_and|every(boolean) -> boolean": "bool_and",
        "stddev|std|stddev_samp(double) -> double": "stddev_samp",
        "variance|var_samp(double) -> double": "var_samp",
        "stddev_pop|var_pop(double) -> double": "{name}",
        "covar_pop|covar_samp|corr(double, double) -> double": "{name}",
        "bit_and|bit_or|bit_xor(any) -> first": "{name}",
        "mode(any) -> first": "mode",
        "grouping(any) -> int": "grouping",
        "grouping_id(any...) -> bigint": "grouping_id",
        "row_number|rank|dense_rank() -> int": "{name}",
        "percent_rank|cume_dist() -> double": "{name}",
        "ntile(int) -> int": "ntile",
    }
)
_OFFSETS = by_name(
    {
        "lead|lag(any) -> first": "{name}",
        "lead|lag|nth_value(any, int) -> first": "{name}",
        "lead|lag(same, int, same) -> same": "{name}",
    }
)


def _renamed(call: Call) -> Value:
    form, values = choose(call, _RENAMED[call.name])
    return Value(call.aggregate(form.sql, *values), form.result_type(values))


def _offset(call: Call) -> Value:
    form, values = choose(call, _OFFSETS[call.name])
    nulls = " IGNORE NULLS" if call.ignores_nulls else ""
    return Value(call.aggregate(form.sql, f"{listed(values)}{nulls}"), form.result_type(values))


def _pick(call: Call) -> Value:
    call.expect(1, 2)
    value, *flag = call.values
    skips_nulls = call.ignores_nulls or (bool(flag) and flag[0].constant("whether to ignore nulls") == "true")
    end = _PICKS[call.name]
    if call.over:
        return Value(call.aggregate(f"{end}_value", f"{value}{' IGNORE NULLS' if skips_nulls else ''}"), value.type)
    return Value(call.aggregate(end, value, where=f"{value} IS NOT NULL" if skips_nulls else ""), value.type)


def _count(call: Call) -> Value:
    is_every_column = not call.nodes or isinstance(call.nodes[0], exp.Star)
    if is_every_column and not (call.is_distinct and call.scope.is_complete):
        return Value(call.aggregate("count", "*"), BIGINT)
    values = [value for _, value in call.scope.columns] if is_every_column else call.values
    if len(values) == 1:
        return Value(call.aggregate("count", *values), BIGINT)
    complete = " AND ".join(f"{value} IS NOT NULL" for value in values)
    return Value(call.aggregate("count", f"row({listed(values)})", where=complete), BIGINT)


def _regression(call: Call) -> Value:
    """Where x does not vary Spark gives null, and DuckDB not a number."""
    call.expect(2)
    fitted = call.aggregate(call.name, *(coerce(each, DOUBLE) for each in call.values))
    return Value(f"nullif({fitted}, CAST('NaN' AS DOUBLE))", DOUBLE)


def _count_if(call: Call) -> Value:
    call.expect(1)
    return Value(call.aggregate("count", f"CASE WHEN {call.values[0]} THEN 1 END"), BIGINT)


def _sum(call: Call) -> Value:
    call.expect(1)
    value = converted(call.values[0], "number")
    if value.kind == "interval":
        return Value(f"to_microseconds(CAST({call.aggregate('sum', f'epoch_us({value})')} AS BIGINT))", value.type)
    total = call.aggregate("sum", value)
    if value.kind in INTEGERS:
        return Value(f"CAST({total} AS BIGINT)", BIGINT)
    if value.kind == "unknown":
        # Only the type of the second argument is used: BIGINT for integers, where DuckDB would give HUGEINT.
        return Value(f"cast_to_type({total}, {value if call.over else f'min({value})'} * CAST(1 AS BIGINT))")
    if value.kind == "decimal":
        return Value(total, types.decimal(min(value.type.precision + 10, 38), value.type.scale))
    return Value(total, value.type)


def _average(call: Call) -> Value:
    call.expect(1)
    value = converted(call.values[0], "number")
    mean = call.aggregate("avg", value)
    if value.kind == "decimal":
        result = types.decimal(min(value.type.precision + 4, 38), min(value.type.scale + 4, 38))
        return Value(rounded_to(mean, result), result)
    if value.kind in types.TIMES:
        raise UnsupportedError("avg needs numbers; use avg(unix_seconds(...)).")
    return Value(mean, INTERVAL if value.kind == "interval" else DOUBLE)


def _extreme(call: Call) -> Value:
    """min, max, min_by and max_by. Unlike arg_max, max_by gives the value even where that is null."""
    call.expect(2 if call.name.endswith("_by") else 1)
    value, order = call.values[0], call.values[-1]
    if len(call.values) == 1 and value.kind != "struct":
        return Value(call.aggregate(call.name, value), value.type)
    return Value(call.aggregate(f"arg_{call.name[:3]}_null", value, sort_key(order)), value.type)


def _collect(call: Call) -> Value:
    call.expect(1)
    value = call.values[0]
    call.is_distinct |= call.name == "collect_set"
    items = call.aggregate("list", value, where="" if value.members else f"{value} IS NOT NULL")
    return Value(f"coalesce({items}, [])", types.array_of(value.type))


def _interpolated(call: Call, value: Value, fraction: Value) -> Value:
    if value.kind == "interval":
        micros = call.aggregate("quantile_cont", f"epoch_us({value})", fraction)
        return Value(f"to_microseconds(CAST({micros} AS BIGINT))", INTERVAL)
    result = types.array_of(DOUBLE) if fraction.kind == "array" else DOUBLE
    return Value(call.aggregate("quantile_cont", f"CAST({value} AS DOUBLE)", fraction), result)


def _percentile(call: Call) -> Value:
    call.expect(2)
    return _interpolated(call, call.values[0], converted(call.values[1], "number"))


def _median(call: Call) -> Value:
    call.expect(1)
    return _interpolated(call, call.values[0], Value("0.5"))


def _approximate_percentile(call: Call) -> Value:
    """The exact answer, which is also Spark's until a group has thousands of values."""
    call.expect(2, 3)
    value, fraction = (converted(each, "number") for each in call.values[:2])
    result = types.array_of(value.type) if fraction.kind == "array" else value.type
    return Value(call.aggregate("quantile_disc", value, fraction), result)


def _ordered_percentile(call: Call) -> Value:
    call.expect(1)
    if len(call.within_group) != 1:
        raise UnsupportedError(f"{call.name} needs WITHIN GROUP (ORDER BY one value).")
    key = call.within_group[0]
    value, fraction = call.translate(key.this, call.scope), converted(call.values[0], "number")
    if call.name == "percentile_cont":
        return _interpolated(call, value, Value(f"1 - {fraction}") if key.args.get("desc") else fraction)
    sign = "-" if key.args.get("desc") else ""
    return Value(f"({sign}{call.aggregate('quantile_disc', f'{sign}CAST({value} AS DOUBLE)', fraction)})", DOUBLE)


def _list_text(call: Call) -> Value:
    call.expect(1, 2)
    value, separator, *_ = [*(coerce(each, TEXT) for each in call.values), string("")]
    keys = [ordering(key, call.translate(key.this, call.scope)) for key in call.within_group]
    return Value(
        call.aggregate("string_agg", value, f"{separator} ORDER BY {listed(keys)}" if keys else separator), TEXT
    )


HANDLERS = {
    **dict.fromkeys(_RENAMED, _renamed),
    **dict.fromkeys(_OFFSETS, _offset),
    **dict.fromkeys(_PICKS, _pick),
    **named_handlers(
        {
            "count": _count,
            "count_if": _count_if,
            "regr_slope|regr_intercept": _regression,
            "sum|try_sum": _sum,
            "avg|mean|try_avg": _average,
            "min|max|min_by|max_by": _extreme,
            "collect_list|collect_set|array_agg": _collect,
            "percentile": _percentile,
            "median": _median,
            "approx_percentile|percentile_approx": _approximate_percentile,
            "percentile_cont|percentile_disc": _ordered_percentile,
            "listagg|string_agg": _list_text,
        }
    ),
}
