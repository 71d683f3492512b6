"""Functions that read and write JSON text."""

import json
import re

from sqlglot import exp
from sqlglot.errors import SqlglotError

from triggerscope.dialect import types
from triggerscope.dialect.casts import coerce, to_text, type_sql, utc
from triggerscope.dialect.functions.call import Call, named_handlers, scalar_handlers
from triggerscope.dialect.types import TEXT
from triggerscope.dialect.values import UnsupportedError, Value, listed, string

_TEMPLATES = {
    "json_array_length(text) -> int": (
        "(CASE WHEN json_valid({0}) "
        "THEN if(json_type({0}) = 'ARRAY', CAST(json_array_length({0}) AS INTEGER), NULL) END)"
    ),
    "json_object_keys(text) -> texts": (
        "(CASE WHEN json_valid({0}) THEN if(json_type({0}) = 'OBJECT', json_keys({0}), NULL) END)"
    ),
}
_STEP = r"""\.([^.\[*"]+)|\['([^'"]+)'\]|(\[[0-9]+\])"""


def _get_json_object(call: Call) -> Value:
    call.expect(2)
    text, path = coerce(call.values[0], TEXT), call.values[1].constant("a JSON path")
    if not re.fullmatch(rf"\$(?:{_STEP})*", path):
        raise UnsupportedError("a JSON path may have only fields and indexes, as in $.tasks[0].key.")
    steps = "".join(index or f'."{dotted or quoted}"' for dotted, quoted, index in re.findall(_STEP, path))
    return Value(f"(CASE WHEN json_valid({text}) THEN json_extract_string({text}, {string('$' + steps)}) END)", TEXT)


def _from_json(call: Call) -> Value:
    call.expect(2)
    text, schema = coerce(call.values[0], TEXT), call.values[1].constant("the schema")
    try:
        is_field_list = not re.match(r"\s*(struct|array|map)\s*<", schema, re.IGNORECASE)
        declared = exp.DataType.build(f"struct<{schema}>" if is_field_list else schema, dialect="databricks")
    except SqlglotError:
        raise UnsupportedError("cannot read this schema; write it as 'a STRING, b ARRAY<STRING>'.") from None
    result = types.from_tree(declared)
    if not _holds_only_text(result):
        raise UnsupportedError("from_json is supported with STRING fields only; cast them afterwards.")
    unreadable = "'{}'" if result.kind == "struct" else "NULL"
    shape = "ARRAY" if result.kind == "array" else "OBJECT"
    readable = f"CASE WHEN TRY(json_type({text})) = '{shape}' THEN {text} WHEN trim({text}) <> '' THEN {unreadable} END"
    return Value(f"from_json({readable}, {string(json.dumps(type_sql(declared)))})", result)


def _holds_only_text(kind: types.Type) -> bool:
    return all(map(_holds_only_text, kind.parts)) if kind.parts else kind == TEXT


def _json(value: Value) -> str:
    """JSON as Spark writes it, which leaves out a struct's null fields; null for a null."""
    match value.kind:
        case "struct":
            labels = (string(json.dumps(name, ensure_ascii=False) + ":") for name in value.type.names)
            fields = [f"{label} || {_json(field)}" for label, field in zip(labels, value.fields(), strict=True)]
            text = f"('{{' || concat_ws(',', {listed(fields)}) || '}}')"
            return text if value.members else f"(CASE WHEN {value} IS NOT NULL THEN {text} END)"
        case "array":
            item = f"coalesce({_json(Value('_e', value.type.element))}, 'null')"
            return f"('[' || array_to_string(list_transform({value}, lambda _e: {item}), ',') || ']')"
        case "map":
            key, item = _json(to_text(Value("_e.key", value.type.key))), _json(Value("_e.value", value.type.element))
            entries = f"list_transform(map_entries({value}), lambda _e: {key} || ':' || coalesce({item}, 'null'))"
            return f"('{{' || array_to_string({entries}, ',') || '}}')"
        case "timestamp":
            return f"""strftime({utc(value)}, '"%Y-%m-%dT%H:%M:%S.%gZ"')"""
        case "double" | "decimal" | "interval":
            return to_text(value).sql
        case "unknown":
            without_nulls = f"json_merge_patch('{{}}', to_json({value}))"
            return f"CAST(if(starts_with(typeof({value}), 'STRUCT'), {without_nulls}, to_json({value})) AS VARCHAR)"
    return f"CAST(to_json({value}) AS VARCHAR)"


def _to_json(call: Call) -> Value:
    call.expect(1)
    return Value(_json(call.values[0]), TEXT)


HANDLERS = {
    **scalar_handlers(_TEMPLATES),
    **named_handlers({"get_json_object": _get_json_object, "from_json": _from_json, "to_json": _to_json}),
}
