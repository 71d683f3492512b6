"""Functions that read and write JSON text."""

import json
import re

from triggerscope.dialect.casts import coerce, to_text, utc
from triggerscope.dialect.functions.call import Call, named_handlers, scalar_handlers
from triggerscope.dialect.types import TEXT
from triggerscope.dialect.values import UnsupportedError, Value, listed, string

_TEMPLATES = {
    "json_array_length(text) -> int": (
        "(CASE WHEN json_valid({0}) THEN if(json_type({0}) = 'ARRAY', CAST(json_array_length({0}) AS INTEGER), NULL) END)"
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
    **named_handlers({"get_json_object": _get_json_object, "to_json": _to_json}),
}
