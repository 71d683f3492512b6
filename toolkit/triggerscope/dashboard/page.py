"""One view of one page: its filters, and panels that each come with their SQL and their CSV."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl
import streamlit as st

from triggerscope.catalog.models import Row
from triggerscope.charts import SavedChart, SavedQuery, Scope, formats
from triggerscope.dashboard import controls, frame, links, tables, text
from triggerscope.dashboard.filters import ALL, filter_bar
from triggerscope.dashboard.reader import Reader
from triggerscope.spreadsheet import to_csv
from triggerscope.words import UNKNOWN


@dataclass
class Page:
    reader: Reader
    scope: Scope
    title_place: Any = None
    """What is drawn in it replaces the title."""

    @classmethod
    def begin(cls, title: str, filters: Collection[str] = ALL) -> "Page":
        """Draw the title, and the filters that the page heeds."""
        reader = frame.current_reader()
        assert reader, "only the Data page is shown without a warehouse"
        top = st.empty()
        page = cls(reader, filter_bar(reader, filters), top)
        with top:
            text.title(title, f"Data up to {page.instant(page.scope.to_at)}")
        return page

    def instant(self, at: Any) -> str:
        return formats.on_the_clock(at, self.scope.zone)

    def read(self, query: str, **params: object) -> pl.DataFrame:
        """The rows of `queries/pages/<query>.sql`, under the filters."""
        return self.reader.frame(SavedQuery(query), self.scope, **params)

    def has_rows(self, query: str, **params: object) -> bool:
        """Whether `table` would show any."""
        return not self.read(query, most_rows=tables.MOST_ROWS + 1, **params).is_empty()

    def row(self, query: str, **params: object) -> Row:
        """The only row of a query of totals."""
        return self.read(query, **params).row(0, named=True)

    def lacking(self, query: str) -> str:
        """The exports that a query needs and that are not loaded, in words; empty if there are none."""
        return SavedQuery(query).lacking(self.reader.session.catalog)

    def chart(self, chart: SavedChart, **params: object) -> None:
        rows = chart.rows_of(self.read(chart.query.name, **params))
        with self.panel(chart.title, chart.query.name, rows, caption=chart.caption, params=params):
            if rows.is_empty():
                self.say_why_empty(chart.query.name, chart.empty)
            else:
                st.altair_chart(chart.draw(rows, self.scope), width="stretch", alt=chart.title)

    def table(
        self,
        title: str,
        query: str,
        *,
        empty: str = "Nothing in this period.",
        caption: str = "",
        rows: int = 10,
        missing: str = UNKNOWN,
        widths: Mapping[str, int] | None = None,
        wrap: bool = False,
        on_click: Callable[[Row], object] = links.open_job,
        only: tuple[str, str] | None = None,
        **params: object,
    ) -> None:
        """The columns that have a comment in the query, headed by it. A click on a row opens its job.

        A query that ends in `limit :most_rows` is asked for a screenful, and for all its rows only for the CSV.
        `only` gives the name and label of a switch, which the query reads as `:only_<name>`.
        """
        if only:
            params[f"only_{only[0]}"] = only[0] in st.query_params
        found = self.read(query, most_rows=tables.MOST_ROWS + 1, **params)
        with self.panel(title, query, found, caption=caption, params=params):
            if only:
                controls.switch(*only)
            if found.is_empty():
                self.say_why_empty(query, empty)
                return
            labels = SavedQuery(query).labels
            clicked = tables.show(
                found, labels, self.scope.zone, key=title, rows=rows, missing=missing, widths=widths, wrap=wrap
            )
        if clicked:
            on_click(clicked)

    def panel(
        self,
        title: str,
        query: str,
        rows: pl.DataFrame,
        *,
        caption: str = "",
        params: Mapping[str, object] | None = None,
    ) -> Any:
        """A heading with the query's SQL and CSV beside it. Use it in `with`, and draw the rows there."""
        saved, values = SavedQuery(query), {"most_rows": _ALL_ROWS, **(params or {})}
        key = "".join(filter(str.isalnum, f"{query}{title}"))
        panel = st.container(key=f"panel-{key}", gap="xsmall")
        with panel, st.container(horizontal=True, wrap=False, gap="xsmall"):
            text.heading(title, caption or saved.file.header.summary)
            with st.container(horizontal=True, wrap=False, width="content", gap="xsmall", key=f"tools-{key}"):
                if st.button("SQL", key=f"sql-{key}", type="tertiary", icon=":material/code:"):
                    _show_sql(saved.sql(self.reader.session.catalog, self.scope, **values))
                is_cut = ":most_rows" in saved.file.body and rows.height > tables.MOST_ROWS
                st.download_button(
                    "CSV",
                    lambda: _csv(self._read_afresh(saved, values) if is_cut else rows),
                    f"{query}.csv",
                    "text/csv",
                    key=f"csv-{key}",
                    on_click="ignore",
                    type="tertiary",
                    icon=":material/download:",
                    disabled=rows.is_empty(),
                )
        return panel

    def say_why_empty(self, query: str, otherwise: str) -> None:
        if lacking := self.lacking(query):
            how = "" if self.reader.is_from_spark else " The Data page has the SQL."
            text.empty(f"Unknown: this needs {lacking}.{how}")
        else:
            text.empty(f"{otherwise} Filters are set." if self.scope.is_narrowed else otherwise)

    def _read_afresh(self, query: SavedQuery, params: Mapping[str, object]) -> pl.DataFrame:
        """A download is asked for after the page's session has closed."""
        with self.reader.warehouse.session() as session:
            return query.frame(session, self.scope, **params)


_ALL_ROWS = 2**31 - 1


def _csv(rows: pl.DataFrame) -> str:
    rows = rows.drop("job_key", strict=False)
    return to_csv(rows.columns, rows.iter_rows())


@st.dialog("The SQL behind it", width="large")
def _show_sql(sql: str) -> None:
    text.note("Databricks SQL, with the filters written out. The SQL page and triggerscope sql --file run it as it is.")
    st.code(sql, "sql")
