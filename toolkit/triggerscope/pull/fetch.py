"""What the fetchers share: a private folder, what the warehouse holds already, and a list of problems."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from triggerscope.export_sql import DEFAULT_DAYS
from triggerscope.warehouse import Warehouse, file
from triggerscope.warehouse.update import Progress

Document = dict[str, Any]


class Problem(NamedTuple):
    message: str
    is_failure: bool
    """False for a privilege that was withheld, which is a choice and will be the same tomorrow."""


def failure(subject: str, cause: str) -> Problem:
    first_line = cause.strip().partition("\n")[0][:300]
    return Problem(f"{subject} was not fetched, and the next pull will make up for it: {first_line}", is_failure=True)


@dataclass
class Fetch:
    folder: Path
    db: Path
    settings_file: Path | None
    days: int | None
    """Reach at least this far back, whatever the warehouse holds."""
    progress: Progress
    problems: list[Problem] = field(default_factory=list)
    began_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    def held(self, sql: str, **params: object) -> dict[Any, datetime]:
        """Run a query for a `name` and the instant `held_to`, up to which the warehouse has its rows."""
        if not file.exists(self.db):
            return {}
        with Warehouse(self.db, self.settings_file).session() as session:
            return {row["name"]: row["held_to"] for row in session.rows(sql, params) if row["held_to"]}

    def since(self, held_to: datetime | None, overlap: timedelta) -> datetime:
        """Where to resume, however long ago that is."""
        horizon = self.began_at - timedelta(days=self.days or DEFAULT_DAYS)
        if held_to is None:
            return horizon
        resumed_at = min(held_to, self.began_at) - overlap
        return min(resumed_at, horizon) if self.days else resumed_at

    def save(self, name: str, *documents: object) -> None:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(msgspec.json.Encoder().encode_lines(documents))
