"""The FROM clause: tables, joins, and generators such as explode."""

from collections.abc import Sequence
from dataclasses import replace

from sqlglot import exp

from triggerscope.dialect import types
from triggerscope.dialect.casts import coerce, unify
from triggerscope.dialect.expressions import condition, translate
from triggerscope.dialect.parsing import refusal, table_name
from triggerscope.dialect.pivots import pivoted
from triggerscope.dialect.scope import Columns, Rows, Scope, Source, named
from triggerscope.dialect.types import BIGINT, INT
from triggerscope.dialect.values import Value, listed, quote

GENERATORS = {f"{name}{outer}" for name in ("explode", "posexplode", "inline") for outer in ("", "_outer")}
_ADVICE = {
    "pivots": "PIVOT and UNPIVOT are supported only straight after the one table that they apply to.",
    "sample": "TABLESAMPLE is not supported; use LIMIT.",
    "version": "time travel is not supported: an export has one version.",
    "joins": "joins in brackets are not supported; move them into a WITH clause.",
    **dict.fromkeys(
        ("sort", "cluster", "distribute"), "SORT, CLUSTER and DISTRIBUTE BY are not supported; use ORDER BY."
    ),
}


def refuse_other_clauses(node: exp.Expr, understood: str) -> None:
    for key, clause in node.args.items():
        if clause and key not in understood.split():
            raise refusal(node, _ADVICE.get(key, f"this {key.strip('_').upper()} clause is not supported."))


def is_generator(node: exp.Expr) -> bool:
    return isinstance(node, exp.Anonymous) and node.name.lower() in GENERATORS


def generated_columns(call: exp.Expr, scope: Scope, *, is_outer: bool = False, width: int = 0) -> Columns:
    """Unnests for one select list, where DuckDB zips them. `width` tells a map from an array of unknown type."""
    name = call.name.lower()
    if not is_generator(call) or len(call.expressions) != 1:
        raise refusal(call, f"{name} cannot give rows here; use a table, explode, posexplode, inline, range or VALUES.")
    items = translate(call.expressions[0], scope)
    has_position = name.startswith("pos")
    if items.kind == "map" or (items.kind == "unknown" and "explode" in name and width == 2 + has_position):
        entry = types.struct_of({"key": items.type.key, "value": items.type.element})
        items, name = Value(f"map_entries({items})", types.array_of(entry)), f"inline_{name}"
    padded = f"if(len({items}) > 0, {items}, [NULL])" if is_outer or name.endswith("_outer") else items
    item = Value(f"unnest({padded})", items.type.element)
    columns = [("pos", Value(f"unnest(range(len({items})))", INT))] if has_position else []
    if not name.startswith("inline"):
        return [*columns, ("col", item)]
    if item.kind != "struct":
        raise refusal(call, "inline needs an array of structs whose fields are known; use explode.")
    return [*columns, *zip(item.type.names, item.fields(), strict=True)]


def from_clause(select: exp.Select, scope: Scope) -> str:
    """Translate the clause and add what it names to the scope."""
    parts = []
    if first := select.args.get("from_"):
        parts.append(_add(first.this, scope))
    parts += [_join(join, scope) for join in select.args.get("joins") or ()]
    for view in select.args.get("laterals") or ():
        parts.append(f"CROSS JOIN {_add(view, scope)}" if parts else _add(view, scope))
    return f"FROM {' '.join(parts)}" if parts else ""


def _add(node: exp.Expr, scope: Scope) -> str:
    sql, source = _source(node, scope)
    for pivot in node.args.get("pivots") or ():
        rows = pivoted(pivot, sql, replace(scope, sources=[source], columns=source.columns))
        sql, source = _named(rows, (pivot.alias.lower() or source.name[-1],), spells_columns=False)
    if any(other.name[-1] == source.name[-1] and other.name != source.name for other in scope.sources):
        raise refusal(node, f"two tables here are called {source.name[-1]}; give one of them an alias.")
    scope.sources.append(source)
    scope.columns += source.columns
    views = node.args.get("laterals") or ()
    return " CROSS JOIN ".join([sql, *(_add(view, scope) for view in views)])


def _source(node: exp.Expr, scope: Scope) -> tuple[str, Source]:
    refuse_other_clauses(node, "this db catalog alias expressions view outer laterals hints pivots")
    aliased = node.this if isinstance(node, exp.Lateral) and not node.args.get("alias") else node
    new_names = aliased.alias_column_names
    rows = _rows(node, scope, len(new_names))
    if aliased.alias:
        name: tuple[str, ...] = (aliased.alias.lower(),)
    elif isinstance(node, exp.Table) and isinstance(node.this, exp.Identifier):
        name = tuple(part.name.lower() for part in node.parts)
    else:
        name = (f"_from{len(scope.sources)}_{_depth(scope)}",)
    if new_names:
        rows = renamed(rows, new_names, node)
    spells_columns = bool(new_names) or isinstance(node, exp.Values) or isinstance(node.this, exp.Anonymous)
    return _named(rows, name, spells_columns=spells_columns)


def _named(rows: Rows, name: tuple[str, ...], *, spells_columns: bool) -> tuple[str, Source]:
    names = [column.lower() for column, _ in rows.columns]
    columns = [(column, Value(f"{quote(name[-1])}.{quote(column)}", kind)) for column, kind in rows.columns]
    column_list = f"({listed([quote(column) for column, _ in columns])})" if spells_columns else ""
    source = Source(name, columns, rows.is_complete and len(set(names)) == len(names))
    return f"{rows.sql} AS {quote(name[-1])}{column_list}", source


def _depth(scope: Scope) -> int:
    return 1 + _depth(scope.outer) if scope.outer else 0


def renamed(rows: Rows, names: Sequence[str], node: exp.Expr) -> Rows:
    if rows.is_complete and len(names) != len(rows.columns):
        raise refusal(node, f"{len(names)} column names are given for {len(rows.columns)} columns.")
    kinds = [kind for _, kind in rows.columns] if rows.is_complete else [types.UNKNOWN] * len(names)
    return Rows(rows.sql, list(zip(names, kinds, strict=True)))


def _rows(node: exp.Expr, scope: Scope, width: int) -> Rows:
    inner = node.this
    if isinstance(node, exp.Values):
        return _values(node, scope)
    if isinstance(node, exp.Table) and isinstance(inner, exp.Identifier):
        name = table_name(node)
        if name in scope.ctes:
            return scope.ctes[name]
        if name not in scope.relations:
            raise refusal(node, f"{name} is used before the WITH clause defines it.")
        relation = scope.relations[name]
        declared = [(column, types.from_duckdb(kind)) for column, kind in relation.columns.items()]
        return Rows(relation.sql_name, declared, bool(declared))
    if isinstance(inner, exp.Anonymous) and inner.name.lower() == "range" and 1 <= len(inner.expressions) <= 3:
        bounds = [coerce(translate(each, scope), BIGINT) for each in inner.expressions]
        return Rows(f"range({listed(bounds)})", [("id", BIGINT)])
    if isinstance(inner, exp.Anonymous):
        columns = generated_columns(inner, scope, is_outer=bool(node.args.get("outer")), width=width)
        sql = f"(SELECT {listed([value for _, value in columns])})"
        return Rows(sql, [(column, value.type) for column, value in columns])
    if isinstance(inner, exp.Values) and isinstance(node, exp.Subquery | exp.Table):
        return _values(inner, scope)
    if not isinstance(inner, exp.Query):
        raise refusal(node, "this cannot be read as a table; move joins in brackets into a WITH clause.")
    is_lateral = isinstance(node, exp.Lateral)
    rows = scope.translate_query(inner, scope if is_lateral else (scope.outer or scope))
    return Rows(f"({rows.sql})", rows.columns, rows.is_complete)


def _values(node: exp.Values, scope: Scope) -> Rows:
    rows = [[translate(cell.unalias(), scope) for cell in row.expressions] for row in node.expressions]
    if len({len(row) for row in rows}) != 1:
        raise refusal(node, "the rows of VALUES differ in length.")
    columns = [unify(column) for column in zip(*rows, strict=True)]
    sql = listed([f"({listed(list(row))})" for row in zip(*columns, strict=True)])
    names = [cell.alias or f"col{position}" for position, cell in enumerate(node.expressions[0].expressions, 1)]
    kinds = [types.common(cell.type for cell in column) for column in columns]
    return Rows(f"(VALUES {sql})", list(zip(names, kinds, strict=True)))


def _join(join: exp.Join, scope: Scope) -> str:
    refuse_other_clauses(join, "this side kind on using method hint")
    left, sources = list(scope.columns), list(scope.sources)
    table = _add(join.this, scope)
    right = scope.columns[len(left) :]
    keys = [key.name for key in join.args.get("using") or ()]
    if join.method:
        if join.method != "NATURAL" or not scope.is_complete:
            raise refusal(join, f"this {join.method} JOIN is not supported; use ON or USING.")
        keys = [name for name, _ in left if named(right, name)]
    if keys and scope.is_complete:
        test = f"ON {_merge(join, keys, left, right, scope)}"
    elif keys:
        test = f"USING ({listed([quote(key) for key in keys])})"
    else:
        test = f"ON {condition(join.args['on'], scope)}" if join.args.get("on") else "ON TRUE"
    if join.kind in ("SEMI", "ANTI"):
        scope.sources, scope.columns = sources, scope.columns[: len(left)]
        return f"{join.kind} JOIN {table} {test}"
    if test == "ON TRUE" and not join.side:
        return f"CROSS JOIN {table}"
    return f"{join.side} JOIN {table} {test}".strip()


def _merge(join: exp.Join, keys: list[str], left: Columns, right: Columns, scope: Scope) -> str:
    """USING as Spark means it: the first column of each name on the left is joined on, and the keys come first."""
    tests, merged, used = [], [], []
    for key in keys:
        if not named(left, key) or not named(right, key):
            raise refusal(join, f"USING names {key}, which is not a column on both sides of the join.")
        ours, theirs = named(left, key)[0], named(right, key)[0]
        used += [ours, theirs]
        tests.append("{} = {}".format(*unify([ours, theirs])))
        either = Value(f"coalesce({ours}, {theirs})", types.common([ours.type, theirs.type]))
        merged.append((key, {"RIGHT": theirs, "FULL": either}.get(join.side, ours)))
    scope.columns = [*merged, *((name, value) for name, value in (*left, *right) if value not in used)]
    scope.has_merged_columns = True
    return " AND ".join(tests)
