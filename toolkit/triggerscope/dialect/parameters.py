"""Puts values in the place of `:name` markers, and names in the place of `IDENTIFIER(...)`."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal

from sqlglot import exp

from triggerscope.dialect.parsing import refusal

_NAME_PART = r"`((?:[^`]|``)+)`|(\w+)"
_DOTTED_NAME = re.compile(rf"(?:{_NAME_PART})(?:\.(?:{_NAME_PART})){{0,2}}")


def bind(tree: exp.Query, params: Mapping[str, object] | None) -> None:
    """Change the tree in place. Without `params`, markers stay."""
    for marker in list(tree.find_all(exp.Placeholder)):
        if not re.fullmatch(r"\w+", marker.name):
            raise refusal(marker, "write a parameter as :name.")
        if params is not None:
            _fill(marker, params)
    for call in list(tree.find_all(exp.Anonymous)):
        if call.name.lower() == "identifier" and len(call.expressions) == 1:
            _name(call)


def _fill(marker: exp.Placeholder, params: Mapping[str, object]) -> None:
    name, parent = marker.name, marker.parent
    if isinstance(parent, exp.Dot) and parent.name in ("min", "max"):
        # A dashboard's date range is two parameters, :period.min and :period.max.
        name = f"{name}.{parent.name}"
        parent.replace(marker)
        parent = marker.parent
    if name not in params:
        raise refusal(marker, f"no value was given for the parameter :{name}.")
    value = params[name]
    if isinstance(value, list | tuple) and isinstance(parent, exp.In) and parent.expressions == [marker]:
        parent.set("expressions", [_literal(each, marker) for each in value])
    else:
        marker.replace(_literal(value, marker))


def _literal(value: object, marker: exp.Placeholder) -> exp.Expr:
    match value:
        case None:
            return exp.Null()
        case bool():
            return exp.Boolean(this=value)
        case str():
            return exp.Literal.string(value)
        case int():
            return exp.Literal.number(value)
        case Decimal() if value.is_finite():
            return exp.Literal.number(f"{value:f}")
        case float():
            return exp.cast(exp.Literal.string(repr(value)), exp.DType.DOUBLE)
        case date():
            kind = exp.DType.TIMESTAMPTZ if isinstance(value, datetime) else exp.DType.DATE
            return exp.cast(exp.Literal.string(value.isoformat()), kind)
        case list() | tuple():
            return exp.Anonymous(this="array", expressions=[_literal(each, marker) for each in value])
    raise refusal(marker, f":{marker.name} is a {type(value).__name__}; give text, a number, a date or a list.")


def _constant_text(node: exp.Expr) -> str:
    if isinstance(node, exp.Literal):
        return node.name
    is_concat = isinstance(node, exp.Anonymous) and node.name.lower() == "concat"
    if is_concat or isinstance(node, exp.DPipe | exp.Concat | exp.Paren):
        return "".join(map(_constant_text, node.iter_expressions()))
    raise refusal(node, "IDENTIFIER takes text, parameters that have values, or these joined with ||.")


def _name(call: exp.Anonymous) -> None:
    text = _constant_text(call.expressions[0]).strip()
    if not _DOTTED_NAME.fullmatch(text):
        raise refusal(call, f"IDENTIFIER was given {text[:80]!r}, which is not a name.")
    parts = [
        exp.Identifier(this=plain or quoted.replace("``", "`"), quoted=True)
        for quoted, plain in re.findall(_NAME_PART, text)
    ]
    if isinstance(call.parent, exp.Table):
        for key, part in zip(("this", "db", "catalog"), reversed(parts), strict=False):
            call.parent.set(key, part)
    else:
        call.replace(exp.Column(**dict(zip(("this", "table", "db"), reversed(parts), strict=False))))
