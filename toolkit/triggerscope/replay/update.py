"""The Jobs API request that applies new timers. An update replaces the list of triggers, so it holds them all."""

import json
from dataclasses import dataclass
from typing import Any

from triggerscope.replay.history import History
from triggerscope.replay.mechanics import Timers

_TIMER_FIELDS = ("min_time_between_triggers_seconds", "wait_after_last_change_seconds")


@dataclass(frozen=True)
class Update:
    job_id: str
    trigger: dict[str, Any]
    """The one element that changes."""
    triggers: list[dict[str, Any]] | None
    """None if the whole list cannot be told, since a part of it would delete the rest."""
    problem: str | None = None

    @property
    def request(self) -> dict[str, Any]:
        if self.triggers is None:
            return self.trigger
        job_id = int(self.job_id) if self.job_id.isdecimal() else self.job_id
        return {"job_id": job_id, "new_settings": {"triggers": self.triggers}}

    @property
    def advice(self) -> str:
        if self.triggers is None:
            return (
                f"The whole list of triggers cannot be printed: {self.problem}. An update replaces the list, so do not "
                "send this: copy its timers into the job's own definition."
            )
        return (
            "For `databricks jobs update --json @FILE`. The list is whole, since an update replaces it. "
            "The system tables show no SQL condition or parameter override: if a trigger has one, copy it in."
        )


def update_for(history: History, timers: Timers) -> Update:
    job_id, trigger = history.job["job_id"], _with_timers(history, timers)
    kept = [each for each in history.triggers if not history.replaces(each)]
    if history.job["trigger_count"] is None:
        return Update(job_id, trigger, None, "the job's triggers are not recorded")
    needed = [*kept, history.tuned] if history.tuned else kept
    if untold := sorted(each["position"] for each in needed if each["definition"] is None):
        return Update(job_id, trigger, None, f"the export does not tell all of trigger {', '.join(map(str, untold))}")
    triggers = [json.loads(each["definition"]) for each in kept]
    triggers.insert(
        next((at for at, each in enumerate(history.triggers) if history.replaces(each)), len(kept)), trigger
    )
    return Update(job_id, trigger, triggers)


def _with_timers(history: History, timers: Timers) -> dict[str, Any]:
    watched: dict[str, Any] = {"url": history.path} if history.path else {"table_names": list(history.tables)}
    if len(history.tables) > 1:
        watched["condition"] = "ANY_UPDATED"
    watched |= {field: seconds for field, seconds in zip(_TIMER_FIELDS, timers, strict=True) if seconds}
    is_paused = bool(history.tuned and history.tuned["is_paused"])
    return {
        "file_arrival" if history.path else "table_update": watched,
        "pause_status": "PAUSED" if is_paused else "UNPAUSED",
    }
