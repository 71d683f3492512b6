"""DuckDB expressions that write a value of a given type as text or as JSON."""

from typing import cast

import msgspec
from duckdb.sqltypes import DuckDBPyType

from triggerscope.engines.duck import literal

WHOLE_NUMBERS = ("tinyint", "smallint", "integer", "bigint", "utinyint", "usmallint", "uinteger")
FRACTIONS = ("float", "double")
NUMBERS = (*WHOLE_NUMBERS, *FRACTIONS, "ubigint", "hugeint", "decimal")
_NESTED = ("list", "map", "struct", "tuple")


def cell(value: str, kind: DuckDBPyType) -> str:
    if kind.id in (*WHOLE_NUMBERS, *FRACTIONS, "boolean"):
        return value
    return f"if({value} is null, null, {json(value, kind)})" if kind.id in _NESTED else _text(value, kind)


def json(value: str, kind: DuckDBPyType, depth: int = 0) -> str:
    """JSON text, which for a null is the word."""
    if kind.id in _NESTED:
        text = f"if({value} is null, null, {_nested(value, kind, depth)})"
    elif kind.id in FRACTIONS:
        # JSON has no number for these. The words are Spark's.
        word = f"""if(isnan({value}), '"NaN"', if({value} < 0, '"-Infinity"', '"Infinity"'))"""
        text = f"if(not isfinite({value}), {word}, {value}::varchar)"
    elif kind.id in (*NUMBERS, "boolean"):
        text = _text(value, kind)
    else:
        text = f"to_json({_text(value, kind)})::varchar"
    return f"coalesce({text}, 'null')"


def _text(value: str, kind: DuckDBPyType) -> str:
    if kind.id.startswith("timestamp"):
        return f"replace(make_timestamp(epoch_us({value}))::varchar, ' ', 'T') || 'Z'"
    if kind.id == "decimal" and dict(kind.children)["scale"]:
        # DuckDB leaves out the zero before the point where a type has no whole digits.
        digits = f"regexp_replace({value}::varchar, '^(-?)[.]', '\\10.')"
        return f"rtrim(rtrim({digits}, '0'), '.')"  # Billing amounts have 18 places, most of them zeros.
    if kind.id == "interval":
        has_months = f"year({value}) <> 0 or month({value}) <> 0"
        return f"if({has_months}, {value}, to_microseconds(epoch_us({value})))::varchar"
    return f"{value}::varchar"


def _nested(value: str, kind: DuckDBPyType, depth: int) -> str:
    children, item = cast(list[tuple[str, DuckDBPyType]], kind.children), f"item{depth}"
    if kind.id == "list":
        items = f"list_transform({value}, lambda {item}: {json(item, children[0][1], depth + 1)})"
        return f"'[' || array_to_string({items}, ',') || ']'"
    if kind.id == "map":
        key = f"to_json({cell(f'{item}.key', children[0][1])}::varchar)::varchar"
        entry = f"{key} || ':' || {json(f'{item}.value', children[1][1], depth + 1)}"
        return f"'{{' || array_to_string(list_transform(map_entries({value}), lambda {item}: {entry}), ',') || '}}'"
    fields = (
        f"{literal(msgspec.json.encode(name or f'col{position}').decode() + ':')} "
        f"|| {json(f'struct_extract_at({value}, {position})', part, depth)}"
        for position, (name, part) in enumerate(children, 1)
    )
    return f"'{{' || concat_ws(',', {', '.join(fields)}) || '}}'"
