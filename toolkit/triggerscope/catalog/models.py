"""The three kinds of table that are derived from the sources."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from triggerscope.catalog.files import Header, SqlFile
from triggerscope.catalog.translations import Translation, declared_columns, translate
from triggerscope.errors import InputError

Row = dict[str, Any]

_SHARED_COMMENTS = {
    "platform": "databricks, glue or adf",
    "workspace_id": "The workspace, or the label of an account or factory",
    "job_id": "Unique only within its workspace",
    "job_key": "One number for platform, workspace_id and job_id, to join these tables by",
}


@dataclass(frozen=True)
class Query:
    """A model that is one SQL file."""

    file: SqlFile
    params: Mapping[str, object]

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def header(self) -> Header:
        return self.file.header

    @cached_property
    def translation(self) -> Translation:
        try:
            return translate(self.file.text, self.params)
        except InputError as error:
            raise InputError(f"{self.file.path}: {error}") from error

    @property
    def reads(self) -> Sequence[str]:
        return self.translation.reads

    @property
    def comments(self) -> dict[str, str]:
        return {each.name: each.comment or _SHARED_COMMENTS.get(each.name, "") for each in self.translation.columns}


@dataclass(frozen=True)
class Union:
    """A declared table that many files fill, each with the columns that it has: one per platform, or per rule."""

    file: SqlFile
    parts: Sequence[Query]
    label_column: str | None = None
    """Takes the name of the file that each row came from."""

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def header(self) -> Header:
        return self.file.header

    @cached_property
    def types(self) -> dict[str, str]:
        """DuckDB types by name."""
        return {column.name: column.type for column in declared_columns(self.file.text)}

    @property
    def reads(self) -> Sequence[str]:
        return sorted({name for part in self.parts for name in part.reads})


@dataclass(frozen=True)
class Computed:
    """A small table that Python makes, from the settings or from another small table."""

    name: str
    columns: Mapping[str, str]
    """DuckDB types by name."""
    compute: Callable[..., Iterable[Row]]
    """Takes the rows of each table in `reads`."""
    reads: Sequence[str] = ()
    constants: object = None
    """Whatever else decides its rows."""
    header: Header = field(default_factory=Header)


Model = Query | Union | Computed
