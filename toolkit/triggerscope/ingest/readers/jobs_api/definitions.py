"""A job's settings, in either form, as the columns that are stored."""

from collections.abc import Iterator
from typing import Any

import msgspec

from triggerscope.ingest.readers.jobs_api import shapes
from triggerscope.ingest.readers.jobs_api.shapes import Settings, Trigger

Row = dict[str, Any]

KINDS = ("schedule", "periodic", "continuous", "file_arrival", "table_update", "model", "job_completion")
OLDER_FIELDS = ("schedule", "trigger", "continuous")


def triggers_of(settings: Settings) -> list[Trigger]:
    """The API may show one trigger in both forms, so the list stands alone where there is one."""
    return settings.triggers or list(_in_older_fields(settings))


def _in_older_fields(settings: Settings) -> Iterator[Trigger]:
    if settings.schedule:
        yield Trigger(schedule=settings.schedule)
    if settings.trigger:
        yield settings.trigger
    if settings.continuous:
        yield Trigger(continuous=settings.continuous)


def pause_status(trigger: Trigger) -> str:
    inner = trigger.schedule or trigger.continuous
    return trigger.pause_status or (inner.pause_status if inner else None) or "UNPAUSED"


def is_paused(trigger: Trigger) -> bool | None:
    return {"PAUSED": True, "UNPAUSED": False}.get(pause_status(trigger).upper())


def gate_of(trigger: Trigger) -> shapes.Gate | None:
    inner = trigger.schedule or trigger.continuous
    return trigger.sql_condition or (inner.sql_condition if inner else None)


def settings_columns(settings: Settings) -> Row:
    triggers = triggers_of(settings)
    identities = msgspec.structs.astuple(settings.run_as) if settings.run_as else ()
    return {
        "name": settings.name,
        "run_as": next(filter(None, identities), None),
        "tags": {key: "" if value is None else str(value) for key, value in sorted((settings.tags or {}).items())},
        "is_deleted": False,
        "trigger_count": len(triggers),
        "triggers": [_as_in_the_jobs_table(each) for each in triggers],
        "is_gated": any(gate_of(each) and not is_paused(each) for each in triggers),
        "has_trigger_options": any(map(_has_options, triggers)),
        "max_concurrent_runs": 1 if settings.max_concurrent_runs is None else settings.max_concurrent_runs,
        # The default depends on the version of the API that made the job.
        "is_queue_enabled": settings.queue.enabled if settings.queue else None,
    }


def _has_options(trigger: Trigger) -> bool:
    """Whether it has settings that the stored form leaves out."""
    continuous = trigger.continuous or shapes.Continuous()
    return bool(gate_of(trigger) or trigger.overrides or continuous.task_retry_mode or continuous.maintenance_window)


def _as_in_the_jobs_table(trigger: Trigger) -> Row:
    item: Row = dict.fromkeys(KINDS) | {"paused": is_paused(trigger)}
    match trigger:
        case Trigger(schedule=shapes.Schedule() as schedule):
            item["schedule"] = {name: getattr(schedule, name) for name in ("quartz_cron_expression", "timezone_id")}
        case Trigger(periodic=shapes.Periodic() as periodic):
            item["periodic"] = {"interval": periodic.interval, "units": periodic.unit}
        case Trigger(continuous=shapes.Continuous()):
            item["continuous"] = {"enabled": None}
        case Trigger(job_completion=shapes.JobCompletion() as completion):
            jobs = [
                {name: value and str(value) for name, value in msgspec.structs.asdict(job).items()}
                for job in completion.jobs or ()
            ]
            item["job_completion"] = {"jobs": jobs or None, "if_status": completion.if_status or "SUCCESS"}
        case Trigger(file_arrival=shapes.FileArrival() as arrival):
            item["file_arrival"] = msgspec.structs.asdict(arrival)
        case Trigger(model=shapes.Model() as model):
            item["model"] = msgspec.structs.asdict(model)
        case _ if tables := trigger.table_update or trigger.table:
            item["table_update"] = msgspec.structs.asdict(tables)
    return item
