"""The numbers that models and rules declare, with the values that the settings give them."""

import re
from collections.abc import Iterable, Mapping
from datetime import date

from triggerscope.catalog.files import SqlFile, Threshold
from triggerscope.errors import InputError
from triggerscope.settings import LocatedSettings, refuse_unknown

_MARKER = re.compile(r"(?<![\w:]):(\w+)")
_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes", date: "a date"}


def declared_thresholds(files: Iterable[SqlFile]) -> dict[str, Threshold]:
    declared: dict[str, Threshold] = {}
    for file in files:
        for name, threshold in file.header.thresholds.items():
            if declared.setdefault(name, threshold) is not threshold:
                raise InputError(f"{file.path}: there already is a threshold called {name}")
    return dict(sorted(declared.items()))


def threshold_values(declared: Mapping[str, Threshold], settings: LocatedSettings) -> dict[str, object]:
    given = settings.values.thresholds
    refuse_unknown(given, declared, settings.origin, "thresholds.")
    return {
        name: _checked(given.get(name, threshold.default), threshold, f"{settings.origin}: thresholds.{name}")
        for name, threshold in declared.items()
    }


def used_in(sql: str, values: Mapping[str, object]) -> dict[str, object]:
    """The values that a query mentions, so that changing another does not make it stale."""
    return {name: values[name] for name in sorted(set(_MARKER.findall(sql))) if name in values}


def _checked(value: object, threshold: Threshold, place: str) -> object:
    kind = type(threshold.default)
    if kind is float and type(value) is int:
        value = float(value)
    if type(value) is not kind:
        raise InputError(f"{place} must be {_KINDS.get(kind, kind.__name__)}, not {value!r}")
    if isinstance(value, int | float) and not threshold.minimum <= value <= threshold.maximum:
        raise InputError(f"{place} must be from {threshold.minimum:,.0f} to {threshold.maximum:,.0f}, not {value}")
    return value
