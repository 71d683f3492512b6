"""The row of filters above every page."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from functools import cache
from zoneinfo import available_timezones

import polars as pl
import streamlit as st

from triggerscope.charts import SavedQuery, Scope, formats
from triggerscope.dashboard import controls
from triggerscope.dashboard.reader import Reader

ALL = ("period", "platform", "workspace", "owner", "kind", "zone")
_DAYS = (1, 7, 14, 30, 90, 365)
_MOST_DAYS = 3660
_KINDS = (
    *("cron", "periodic", "file_arrival", "table_update", "model", "continuous", "job_completion"),
    *("on_demand", "event", "other", "manual", "parent_job"),
)
_TAG = "tag:"


def filter_bar(reader: Reader, shown: Collection[str]) -> Scope:
    """Draw the filters that a page heeds. The others stay in the URL for the next page."""
    window = reader.cached("window", Scope.of)

    def offered(name: str) -> dict[str, str]:
        choices = reader.frame(SavedQuery("choices"), window)
        return dict(choices.filter(pl.col("filter_name") == name).select("value", "label").iter_rows())

    scope = replace(window, zone=zone if (zone := st.query_params.get("zone", "")) in _zones() else "UTC")
    with st.container(horizontal=True, gap="xsmall", key="filters"):
        if "period" in shown:
            scope = replace(scope, from_at=scope.to_at - timedelta(days=_days(window.length.days)))
        if "platform" in shown:
            platforms = {name: formats.word(name) for name in offered("platform")}
            scope = replace(scope, platforms=_many("platform", "Platform", platforms, "All platforms"))
        if "workspace" in shown:
            scope = replace(
                scope, workspace_ids=_many("workspace", "Workspace", offered("workspace"), "All workspaces")
            )
        if "owner" in shown:
            tags = {_TAG + tag: label for tag, label in offered("tag").items()}
            chosen = _many("owner", "Owner or tag", offered("owner") | tags, "Any owner or tag")
            scope = replace(
                scope,
                owners=tuple(each for each in chosen if not each.startswith(_TAG)),
                tags=tuple(each.removeprefix(_TAG) for each in chosen if each.startswith(_TAG)),
            )
        if "kind" in shown:
            kinds = {kind: formats.word(kind) for kind in _KINDS}
            scope = replace(scope, kinds=_many("kind", "Trigger kind", kinds, "All triggers"))
        if "zone" in shown:
            controls.choose_one("zone", "Time zone", _zones(), "UTC")
    return scope


def _many(name: str, label: str, options: dict[str, str], placeholder: str) -> tuple[str, ...]:
    return tuple(controls.choose_many(name, label, options, placeholder))


def _days(window_days: int) -> int:
    default = min(max(window_days, 1), _MOST_DAYS)
    asked = [days for days in range(1, _MOST_DAYS + 1) if str(days) == st.query_params.get("days")]
    periods = {
        str(days): "Last 24 hours" if days == 1 else f"Last {days} days" for days in sorted({*_DAYS, default, *asked})
    }
    return int(controls.choose_one("days", "Period", periods, str(default)))


@cache
def _zones() -> dict[str, str]:
    regions = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
    names = sorted(zone for zone in available_timezones() if zone.startswith(regions))
    return {zone: zone.replace("_", " ") for zone in ("UTC", *names)}
