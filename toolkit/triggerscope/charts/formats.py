"""Cells and labels as people read them. None is unknown, never zero."""

from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from triggerscope import words

_CODED = ("kind", "kinds", "status", "outcome", "severity", "verdict", "change", "basis", "platform")
_NAMES = {"databricks": "Databricks", "glue": "AWS Glue", "adf": "Data Factory"}


def number(amount: float | None) -> str:
    return words.UNKNOWN if amount is None else f"{amount:,.1f}".removesuffix(".0")


def signed_duration(seconds: float | None) -> str:
    return f"-{words.duration(-seconds)}" if seconds is not None and seconds <= -0.5 else words.duration(seconds)


def on_the_clock(at: datetime | None, zone: str, pattern: str = "%Y-%m-%d %H:%M %Z") -> str:
    return words.UNKNOWN if at is None else at.astimezone(ZoneInfo(zone)).strftime(pattern)


def word(code: str | None) -> str:
    """One of our own codes, such as `on_time`."""
    return words.UNKNOWN if code is None else _NAMES.get(code, code.replace("_", " "))


def is_coded(column: str) -> bool:
    return column.rpartition("_")[2] in _CODED


def for_column(column: str) -> Callable[[float | None], str]:
    """The format that the end of a numeric column's name asks for."""
    by_ending: dict[str, Callable[[float | None], str]] = {
        "seconds": signed_duration,
        "usd": words.money,
        "rate": words.percent,
        "share": words.percent,
    }
    return by_ending.get(column.rpartition("_")[2], number)
