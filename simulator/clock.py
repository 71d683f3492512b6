"""Simulated time, in milliseconds since the epoch."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
import polars as pl
from numpy.typing import NDArray

Times = NDArray[np.int64]

SECOND, MINUTE, HOUR, DAY = 1_000, 60_000, 3_600_000, 86_400_000


def at(utc_text: str) -> int:
    return round(datetime.fromisoformat(utc_text).replace(tzinfo=UTC).timestamp() * SECOND)


def to_datetime(time: int) -> datetime:
    return datetime.fromtimestamp(time / SECOND, UTC)


def instant(times: str | pl.Expr) -> pl.Expr:
    return (pl.col(times) if isinstance(times, str) else times).cast(pl.Datetime("ms", "UTC"))


END = at("2026-11-22 23:45")
"""When the exports are taken: three weeks after the last of the autumn's clock changes."""


@dataclass(frozen=True)
class Period:
    """The days that lead up to `END`."""

    days: int

    @property
    def start(self) -> int:
        return END - self.days * DAY

    def part_way(self, share: float) -> int:
        return self.start + int(share * self.days * DAY)
