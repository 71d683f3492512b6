"""Functions on maps and structs."""

from sqlglot import exp

from triggerscope.dialect import types
from triggerscope.dialect.casts import unify
from triggerscope.dialect.functions.call import Call, named_handlers, scalar_handlers
from triggerscope.dialect.types import array_of
from triggerscope.dialect.values import UnsupportedError, Value, listed, string

_TEMPLATES = {
    "map_keys(any) -> keys": "map_keys({0})",
    "map_values(any) -> elements": "map_values({0})",
    "map_contains_key(any, any) -> boolean": "map_contains({all})",
}


def _map_type(key: types.Type, value: types.Type) -> types.Type:
    return types.Type("map", (key, value))


def _map(call: Call) -> Value:
    keys, values = unify(call.values[::2]), unify(call.values[1::2])
    kind = _map_type(*(types.common(each.type for each in side) for side in (keys, values)))
    return Value(f"map([{listed(keys)}], [{listed(values)}])", kind)


def _map_from_arrays(call: Call) -> Value:
    call.expect(2)
    return Value(f"map({listed(call.values)})", _map_type(*(each.type.element for each in call.values)))


def _map_from_entries(call: Call) -> Value:
    call.expect(1)
    entry = call.values[0].type.element
    return Value(f"map_from_entries({call.values[0]})", _map_type(entry.key, entry.element))


def _map_concat(call: Call) -> Value:
    """By way of their entries, so that a repeated key is an error and a null gives null."""
    if not call.values:
        raise UnsupportedError("map_concat needs a map.")
    entries = " || ".join(f"map_entries({value})" for value in call.values)
    return Value(f"map_from_entries({entries})", call.values[0].type)


def _map_entries(call: Call) -> Value:
    call.expect(1)
    kind = call.values[0].type
    return Value(f"map_entries({call.values[0]})", array_of(types.struct_of({"key": kind.key, "value": kind.element})))


def _struct(call: Call) -> Value:
    if call.name == "named_struct":
        names, values = [name.constant("a field's name") for name in call.values[::2]], call.values[1::2]
    else:
        is_named = exp.Alias | exp.Column | exp.Dot | exp.Identifier
        names = [
            node.alias_or_name if isinstance(node, is_named) else f"col{n}" for n, node in enumerate(call.nodes, 1)
        ]
        values = [call.translate(node.unalias(), call.scope) for node in call.nodes]
    if not values or len(set(names)) != len(values):
        raise UnsupportedError(f"{call.name} needs a different name for each value.")
    fields = dict(zip(names, values, strict=True))
    sql = f"({{{listed([f'{string(name)}: {value}' for name, value in fields.items()])}}})"
    return Value(sql, types.struct_of({name: value.type for name, value in fields.items()}), members=tuple(values))


def _each_entry(call: Call) -> Value:
    call.expect(2)
    mapping, entry = call.value(0), call.variable("entry", types.UNKNOWN)
    key, item = Value(f"{entry}.key", mapping.type.key), Value(f"{entry}.value", mapping.type.element)
    body = call.function(1, key, item)
    if call.name == "map_filter":
        return Value(f"map_from_entries(list_filter(map_entries({mapping}), lambda {entry}: {body}))", mapping.type)
    key, item = (body, item) if call.name == "transform_keys" else (key, body)
    entries = f"list_transform(map_entries({mapping}), lambda {entry}: row({key}, {item}))"
    return Value(f"map_from_entries({entries})", _map_type(key.type, item.type))


HANDLERS = {
    **scalar_handlers(_TEMPLATES),
    **named_handlers(
        {
            "map": _map,
            "map_from_arrays": _map_from_arrays,
            "map_from_entries": _map_from_entries,
            "map_concat": _map_concat,
            "map_entries": _map_entries,
            "struct|named_struct": _struct,
            "map_filter|transform_keys|transform_values": _each_entry,
        }
    ),
}
