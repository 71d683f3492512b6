"""Recomputes only the rows that a load can have changed, from the SQL of a full build.

Each model is run on narrowed inputs, and its answer replaces the rows that those inputs decide.
"""

from collections.abc import Mapping

from triggerscope.catalog.models import Query, Union
from triggerscope.engines.duck import Connection
from triggerscope.warehouse.builder import Builder
from triggerscope.warehouse.refresh.jobs import JobRefresh
from triggerscope.warehouse.refresh.runs import RunRefresh


class Refresh:
    """Make one before the load, while the warehouse is still as it was."""

    def __init__(self, before: Builder) -> None:
        self._jobs, self._runs = JobRefresh(before), RunRefresh(before)

    def note(self, after: Builder, new_rows: Mapping[str, str | None]) -> None:
        """Give the table that holds each changed source's new or altered rows, or None where they were not traced."""
        self._jobs.note(after, new_rows)
        self._runs.note(new_rows)

    def __call__(self, builder: Builder, model: Query | Union, connection: Connection) -> bool:
        """Refresh the model, or decline so that it is built in full."""
        if model.header.by_job:
            return self._jobs.refresh(builder, model, connection)
        return isinstance(model, Query) and self._runs.refresh(builder, model)
