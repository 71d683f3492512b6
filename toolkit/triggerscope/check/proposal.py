"""A job as someone means to deploy it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from triggerscope.check.tree import Map
from triggerscope.report.model import Location

Method = Literal["create", "reset", "update", "bundle", "listed"]


@dataclass(frozen=True)
class Proposal:
    settings: Map | str
    """Text if the whole job is a reference."""
    place: Location
    method: Method
    key: str
    """The job's id for a reset or update, its key in a bundle, or else its name."""
    fields_to_remove: Sequence[str] = ()
    host: str | None = None

    @property
    def fields(self) -> Map:
        return self.settings if isinstance(self.settings, Map) else Map()

    @property
    def name(self) -> str | None:
        name = self.fields.get("name")
        return name if isinstance(name, str) else None
