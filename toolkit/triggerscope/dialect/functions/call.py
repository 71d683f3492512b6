"""A function call, and the two ways to define one: a template, or Python."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from sqlglot import exp

from triggerscope.dialect import types
from triggerscope.dialect.casts import cast, coerce, unify, utc
from triggerscope.dialect.scope import Scope
from triggerscope.dialect.types import DATE, DOUBLE, TIMESTAMP, Type
from triggerscope.dialect.values import UnsupportedError, Value, listed, quote


@dataclass
class Call:
    name: str
    nodes: list[exp.Expr]
    scope: Scope
    translate: Callable[[exp.Expr, Scope], Value]
    is_distinct: bool = False
    ignores_nulls: bool = False
    over: str = ""
    where: str = ""
    within_group: list[exp.Expr] = field(default_factory=list)

    @cached_property
    def values(self) -> list[Value]:
        return [self.translate(node, self.scope) for node in self.nodes]

    def expect(self, *counts: int) -> None:
        if len(self.nodes) not in counts:
            raise UnsupportedError(f"{self.name} is supported with {' or '.join(map(str, counts))} arguments.")

    def value(self, position: int) -> Value:
        return self.translate(self.nodes[position], self.scope)

    def function(self, position: int, *parameters: Value) -> Value:
        """The body of a lambda, with these values in the place of its variables."""
        node = self.nodes[position]
        if not isinstance(node, exp.Lambda) or len(node.expressions) > len(parameters):
            raise UnsupportedError(f"argument {position + 1} of {self.name} must be a lambda, as in x -> x > 0.")
        variables = {name.name.lower(): value for name, value in zip(node.expressions, parameters, strict=False)}
        return self.translate(node.this, self.scope.with_variables(variables))

    def variable(self, role: str, kind: Type) -> Value:
        """A lambda's variable, named so that it hides no column and no variable of a lambda around it."""
        return Value(quote(f"_{role}{self.nodes[0].depth}"), kind)

    def aggregate(self, function: str, *arguments: Value | str, where: str = "") -> str:
        """A DuckDB aggregate with this call's DISTINCT, FILTER and OVER."""
        tests = " AND ".join(filter(None, (self.where, where)))
        inner = f"{'DISTINCT ' if self.is_distinct else ''}{listed(list(map(str, arguments)))}"
        return f"({function}({inner}){f' FILTER (WHERE {tests})' if tests else ''}{self.over})"


Handler = Callable[[Call], Value]


@dataclass(frozen=True)
class Template:
    """One form of a function, declared as `"name|alias(parameter, ...) -> result": "DuckDB SQL"`.

    A parameter is a type that the argument is coerced to, or: `any`; `number`; `same` (unified with the other `same`
    arguments); `utc` (a timestamp without its zone); `map!` and the like (this form is only for that kind).
    A last parameter ending in `...` repeats. The SQL has the arguments as {0}, {1}, or all of them as {all}.
    """

    parameters: tuple[str, ...]
    result: str
    sql: str

    def roles(self, count: int) -> list[str] | None:
        if self.parameters and self.parameters[-1].endswith("...") and count >= len(self.parameters):
            return [*self.parameters[:-1], *[self.parameters[-1][:-3]] * (count - len(self.parameters) + 1)]
        return list(self.parameters) if count == len(self.parameters) else None

    def arguments(self, values: list[Value]) -> list[Value] | None:
        """The values as this form wants them, or None if it is not for them."""
        roles = self.roles(len(values))
        if roles is None:
            return None
        pairs = list(zip(roles, values, strict=True))
        if any(role.endswith("!") and value.kind != role[:-1] for role, value in pairs):
            return None
        alike = iter(unify([value for role, value in pairs if role == "same"]))
        return [next(alike) if role == "same" else converted(value, role) for role, value in pairs]

    def result_type(self, values: list[Value]) -> Type:
        match self.result:
            case "same":
                roles = self.roles(len(values)) or []
                return types.common(value.type for role, value in zip(roles, values, strict=True) if role == "same")
            case "first":
                return values[0].type
            case "element":
                return values[0].type.element
            case "keys":
                return types.array_of(values[0].type.key)
            case "elements":
                return types.array_of(values[0].type.element)
            case "list":
                return types.array_of(types.common(value.type for value in values[:1]))
            case "texts":
                return types.array_of(types.TEXT)
        return types.NAMED[self.result]


def converted(value: Value, role: str) -> Value:
    if role == "utc":
        return Value(utc(coerce(value, TIMESTAMP)) if value.kind != "date" else f"CAST({value} AS TIMESTAMP)")
    if role == "date" and value.kind == "unknown":
        return cast(value, DATE)
    if role == "number":
        return coerce(value, DOUBLE) if value.kind in ("text", "null") else value
    return coerce(value, types.NAMED[role]) if role in types.NAMED else value


def choose(call: Call, forms: list[Template]) -> tuple[Template, list[Value]]:
    for form in forms:
        if (values := form.arguments(call.values)) is not None:
            return form, values
    raise UnsupportedError(f"{call.name} is not supported with these {len(call.nodes)} arguments.")


def by_name(declared: Mapping[str, str]) -> dict[str, list[Template]]:
    forms: dict[str, list[Template]] = {}
    for signature, sql in declared.items():
        names, parameters, result = re.split(r"\(|\) -> ", signature)
        for name in names.split("|"):
            form = Template(tuple(parameters.replace(",", " ").split()), result, sql.replace("{name}", name))
            forms.setdefault(name, []).append(form)
    return forms


def scalar_handlers(declared: Mapping[str, str]) -> dict[str, Handler]:
    forms = by_name(declared)

    def fill(call: Call) -> Value:
        form, values = choose(call, forms[call.name])
        return Value(form.sql.format(*values, all=listed(values)), form.result_type(values))

    return dict.fromkeys(forms, fill)


def named_handlers(declared: Mapping[str, Handler]) -> dict[str, Handler]:
    return {name: handler for names, handler in declared.items() for name in names.split("|")}
