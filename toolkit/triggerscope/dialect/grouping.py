"""GROUP BY and HAVING."""

from dataclasses import replace

from sqlglot import exp

from triggerscope.dialect.expressions import condition, translate
from triggerscope.dialect.functions import is_aggregate
from triggerscope.dialect.parsing import refusal
from triggerscope.dialect.scope import Scope, named
from triggerscope.dialect.values import listed

_GROUPINGS: dict[type, str] = {
    exp.Rollup: "ROLLUP ",
    exp.Cube: "CUBE ",
    exp.GroupingSets: "GROUPING SETS ",
    exp.Tuple: "",
}


def group_by(select: exp.Select, scope: Scope) -> str:
    group = select.args.get("group")
    if not group:
        return ""
    if group.args.get("all"):
        return "GROUP BY ALL"
    special = [each for key in ("grouping_sets", "cube", "rollup") for each in group.args.get(key) or ()]
    nodes = [*group.expressions, *special]
    last = nodes[-1]
    if isinstance(last, exp.Rollup | exp.Cube) and not last.expressions:  # GROUP BY a, b WITH ROLLUP
        return f"GROUP BY {last.key.upper()} ({listed([_grouping(each, scope) for each in nodes[:-1]])})"
    if len(nodes) > 1 and isinstance(last, exp.GroupingSets):
        raise refusal(group, "write every grouping column inside GROUPING SETS.")
    return f"GROUP BY {listed([_grouping(each, scope) for each in nodes])}"


def _grouping(node: exp.Expr, scope: Scope) -> str:
    if type(node) in _GROUPINGS:
        return f"{_GROUPINGS[type(node)]}({listed([_grouping(each, scope) for each in node.expressions])})"
    return translate(node, scope).sql


def having(select: exp.Select, scope: Scope) -> str:
    group, clause = select.args.get("group"), select.args.get("having")
    tests = []
    if clause:
        # A name is a grouping column if there is one, and otherwise an alias before a column.
        keys = {key.name.lower() for key in group.expressions if isinstance(key, exp.Column)} if group else set()
        aliases = {
            name: value for name, value in scope.aliases.items() if name not in keys or not named(scope.columns, name)
        }
        tests.append(condition(clause.this, replace(scope, prefers_aliases=True, aliases=aliases)).sql)
    if group and group.args.get("all") and any(map(_is_constant, select.expressions)):
        # Spark groups by a constant too, so no rows in gives no rows out. DuckDB would give one.
        tests.append("count(*) > 0")
    return f"HAVING {' AND '.join(tests)}" if tests else ""


def _is_constant(node: exp.Expr) -> bool:
    return not node.find(exp.Column, exp.Star) and not any(
        is_aggregate(call.name.lower()) for call in node.find_all(exp.Anonymous)
    )
