"""The queries in `queries/pages`, and charts of them."""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import polars as pl

from triggerscope.catalog import Catalog
from triggerscope.catalog.files import SqlFile, packaged
from triggerscope.catalog.models import Query
from triggerscope.catalog.translations import digest, translate
from triggerscope.charts.scope import Scope
from triggerscope.engines import duck
from triggerscope.sources import SOURCES
from triggerscope.warehouse.session import Session

if TYPE_CHECKING:
    from triggerscope.charts.marks import Chart

_MARKER = re.compile(r"(?<![\w:']):(\w+)")
_FIRST_WITH = re.compile(r"\A((?:--.*\n)*)with ")


@dataclass(frozen=True)
class SavedQuery:
    """The file `queries/pages/<name>.sql`. It reads tables as a scope narrows them, and those in `pages/shared`.

    Or it reads nothing but the tallies in `pages/tallies`, each of which is counted once for a session and scope.
    """

    name: str

    @property
    def file(self) -> SqlFile:
        return {file.name: file for file in packaged("pages/*.sql")}[self.name]

    @property
    def labels(self) -> dict[str, str]:
        """The headings of the columns that a table shows: the comments beside them."""
        return {column.name: column.comment for column in translate(self.file.body).columns if column.comment}

    def frame(self, session: Session, scope: Scope, **params: object) -> pl.DataFrame:
        body = self.file.body
        query = translate(body)
        if _tallies().keys() & query.reads:
            return duck.to_frame(session.connection, query.with_tables(lambda name: _tallied(name, session, scope)))
        return session.frame(body, scope.params() | params, _filters(body, scope, session.catalog))

    def heeded(self, params: Mapping[str, object]) -> dict[str, object]:
        """Those of the values that its rows depend on."""
        names = set(_MARKER.findall(self.file.body))
        return {name: value for name, value in params.items() if name in names}

    def sql(self, catalog: Catalog, scope: Scope, **params: object) -> str:
        """The query with its filters and values written out, as `triggerscope sql` runs it."""
        text = self.file.body
        if steps := dict(_steps(text, _stand_ins(scope), catalog)):
            ctes = ",\n".join(f"{name} as (\n{textwrap.indent(sql, '    ')}\n)" for name, sql in steps.items())
            rest, has_with = _FIRST_WITH.subn(r"\1", text)
            text = f"with {ctes}{',' if has_with else ''}\n{rest}"
        values = {**catalog.thresholds, **scope.params(), **params}
        text = _MARKER.sub(lambda found: _literal(values[found[1]]) if found[1] in values else found[0], text)
        return f"-- {self.file.header.summary}\n{text}"

    def lacking(self, catalog: Catalog) -> str:
        """In words, the exports that it needs and that are not loaded."""
        provided = {kind for name in catalog.loaded & SOURCES.keys() for kind in SOURCES[name].provides}
        return catalog.exports_for(kind for kind in self.file.header.needs if kind not in provided)


@dataclass(frozen=True)
class SavedChart:
    title: str
    query: SavedQuery
    draw: Callable[[pl.DataFrame, Scope], "Chart"]
    """Is given at least one row."""
    caption: str = ""
    """By default the query's summary."""
    empty: str = "Nothing in this period."
    keeps: pl.Expr | None = None
    """Where two charts share a query, the rows that this one draws."""

    def rows_of(self, frame: pl.DataFrame) -> pl.DataFrame:
        return frame if self.keeps is None else frame.filter(self.keeps)

    def make(self, session: Session, scope: Scope, **params: object) -> "Chart | None":
        frame = self.rows_of(self.query.frame(session, scope, **params))
        return None if frame.is_empty() else self.draw(frame, scope)


def _tallies() -> dict[str, str]:
    return {file.name: file.body for file in packaged("pages/tallies/*.sql")}


def _tallied(name: str, session: Session, scope: Scope) -> str:
    """The temporary table that holds a tally."""
    table, body = f"temp.{name}_{digest(scope)}", _tallies()[name]
    sql, values = session.prepare(body, scope.params(), _filters(body, scope, session.catalog))
    session.connection.execute(f"create temporary table if not exists {table} as {sql}", values)
    return table


def _filters(sql: str, scope: Scope, catalog: Catalog) -> dict[str, str]:
    """Only those that the query reads, since the session builds the stale tables under each."""
    stand_ins = _stand_ins(scope)
    return {name: text for name, text in _steps(sql, stand_ins, catalog) if name in stand_ins}


def _stand_ins(scope: Scope) -> dict[str, str]:
    return scope.filters() | {file.name: file.body for file in packaged("pages/shared/*.sql")}


def _steps(sql: str, stand_ins: Mapping[str, str], catalog: Catalog) -> Iterator[tuple[str, str]]:
    """The stand-ins that a query reads and the tallies and views that lead to them, each after what it reads."""
    for name in translate(sql).reads:
        model = catalog.models.get(name)
        if name in stand_ins:
            yield name, stand_ins[name]
        elif tally := _tallies().get(name):
            yield from [*_steps(tally, stand_ins, catalog), (name, tally)]
        elif isinstance(model, Query) and model.header.view:
            under = list(_steps(model.file.body, stand_ins, catalog))
            yield from [*under, (name, model.file.body)] if under else []


def _literal(value: object) -> str:
    from sqlglot import exp

    if isinstance(value, list | tuple):
        return f"array({', '.join(map(_literal, value))})"
    if isinstance(value, datetime):
        return f"timestamp'{value.astimezone(UTC).isoformat(' ')}'"
    return exp.convert(value).sql("databricks")
