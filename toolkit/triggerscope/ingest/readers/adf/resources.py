"""A Data Factory trigger or pipeline as a row."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Annotated, Any

import msgspec

from triggerscope.ingest.listings import Row
from triggerscope.ingest.readers.adf.templates import is_unresolved, members
from triggerscope.ingest.records import Instant, convert

Count = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]

_INNER_ACTIVITIES = ("activities", "ifTrueActivities", "ifFalseActivities", "defaultActivities", "cases")
_DATABRICKS_CALL = re.compile(r"/api/2\.\d/jobs/(run-now|runs/)")
_ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}
# Zones have Windows names, so a local end is taken at the latest that it can be.
_FURTHEST_WEST = timedelta(hours=12)


class _Record(msgspec.Struct, rename="camel"):
    pass


class _Reference(_Record):
    reference_name: str | None = None


class _Target(_Record):
    pipeline_reference: _Reference | None = None
    parameters: Any = None


class _Dependency(_Record):
    reference_trigger: _Reference | None = None


class _Occurrence(_Record):
    day: str = "day"
    occurrence: Count | None = None


class _Schedule(_Record):
    minutes: list[Count] | None = None
    hours: list[Count] | None = None
    week_days: list[str] | None = None
    month_days: list[Count] | None = None
    monthly_occurrences: list[_Occurrence] | None = None


class _Timing(_Record):
    frequency: str | None = None
    interval: Count | None = None
    start_time: Instant | None = None
    end_time: Instant | None = None
    time_zone: str | None = None
    schedule: _Schedule | None = None


class _Trigger(_Timing):
    type: str | None = None
    runtime_state: str | None = None
    pipelines: list[_Target] | None = None
    pipeline: _Target | None = None
    recurrence: _Timing | None = None
    max_concurrency: Count | None = None
    depends_on: list[_Dependency] | None = None
    scope: str | None = None
    events: list[str] | None = None
    blob_path_begins_with: str | None = None
    blob_path_ends_with: str | None = None
    subject_begins_with: str | None = None
    subject_ends_with: str | None = None


class _Pipeline(_Record):
    activities: list[dict[str, Any]] | None = None
    concurrency: Count | None = None


def trigger_row(properties: Mapping[str, Any], place: str, *, is_live: bool) -> Row:
    written = _flattened(properties)
    known = _without_unresolved(written)
    trigger = convert(known, _Trigger, place)
    timing = trigger.recurrence or trigger
    schedule = timing.schedule or _Schedule()
    targets = [target for target in [*(trigger.pipelines or []), trigger.pipeline] if target]
    ends_at = timing.end_time.utc if timing.end_time else None
    if ends_at and timing.end_time and not timing.end_time.has_zone and ends_at.year < 9999:
        ends_at += timedelta() if (timing.time_zone or "UTC").upper() == "UTC" else _FURTHEST_WEST
    return {
        "type": trigger.type,
        # Deployments stop and start triggers without changing the files.
        "live_state": trigger.runtime_state if is_live else None,
        "pipelines": _names([target.pipeline_reference for target in targets]),
        "passes_event_fields": bool(re.search(r"triggerBody\(|trigger\(\)", str([t.parameters for t in targets]))),
        "frequency": timing.frequency,
        "interval_count": timing.interval,
        "ends_at": ends_at,
        "time_zone": timing.time_zone,
        "has_time_without_zone": not is_live
        and any(time and not time.has_zone for time in (timing.start_time, timing.end_time)),
        "minutes": sorted(set(schedule.minutes or [])),
        "hours": sorted(set(schedule.hours or [])),
        "days": _days(schedule),
        "max_concurrency": trigger.max_concurrency,
        "upstream_triggers": _names([each.reference_trigger for each in trigger.depends_on or []]),
        "scope": trigger.scope or None,
        "events": sorted(trigger.events or []),
        "begins_with": trigger.blob_path_begins_with or trigger.subject_begins_with or None,
        "ends_with": trigger.blob_path_ends_with or trigger.subject_ends_with or None,
        "has_unresolved_values": known != written,
    }


def pipeline_row(properties: Mapping[str, Any], place: str) -> Row:
    pipeline = convert({k: v for k, v in properties.items() if not is_unresolved(v)}, _Pipeline, place)
    activities = list(_active_activities(pipeline.activities))
    called = {members(each.get("pipeline")).get("referenceName") for each in activities if _calls_pipeline(each)}
    return {
        "activity_types": sorted({_activity_type(activity) for activity in activities}),
        "called_pipelines": sorted(map(str, called)),
        "concurrency": pipeline.concurrency,
    }


def _flattened(resource: Mapping[str, Any]) -> dict[str, Any]:
    """The CLI lifts `typeProperties` into their parent; Git and REST do not."""
    own = {key: value for key, value in resource.items() if key != "typeProperties"}
    return {**members(resource.get("typeProperties")), **own}


def _without_unresolved(value: Any) -> Any:
    """A target keeps its unresolved name, so that the trigger is not taken to start nothing."""
    if isinstance(value, dict):
        return {k: v if k in ("pipelines", "pipeline") else _without_unresolved(v) for k, v in value.items()}
    if isinstance(value, list):
        return [_without_unresolved(each) for each in value if not is_unresolved(each)]
    return None if is_unresolved(value) else value


def _names(references: list[_Reference | None]) -> list[str]:
    return sorted({each.reference_name for each in references if each and each.reference_name})


def _days(schedule: _Schedule) -> list[str]:
    days = [day.title() for day in schedule.week_days or []]
    days += [
        f"day {day}" if day > 0 else "the last day" if day == -1 else f"day {-day} from the end"
        for day in schedule.month_days or []
    ]
    for each in schedule.monthly_occurrences or []:
        which = each.occurrence or 0
        place = f"the {_ORDINALS.get(which) or f'{_ORDINALS.get(-which, which)} to last'}" if which else "every"
        days.append(f"{place} {each.day.title()}")
    return days


def _active_activities(listed: object) -> Iterator[dict[str, Any]]:
    for each in listed if isinstance(listed, list) else []:
        activity = _flattened(members(each))
        if str(activity.get("state")).lower() != "inactive":
            if activity.get("type"):
                yield activity
            for key in _INNER_ACTIVITIES:
                yield from _active_activities(activity.get(key))


def _calls_pipeline(activity: Mapping[str, Any]) -> bool:
    return activity["type"] == "ExecutePipeline" and isinstance(
        members(activity.get("pipeline")).get("referenceName"), str
    )


def _activity_type(activity: Mapping[str, Any]) -> str:
    is_call = activity["type"] == "WebActivity" and _DATABRICKS_CALL.search(json.dumps(activity.get("url")))
    return "DatabricksJobsApi" if is_call else str(activity["type"])
