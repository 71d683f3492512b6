"""What a bundle's defaults, presets and development mode do to a job."""

from triggerscope.check.tree import Map, Seq, fault
from triggerscope.ingest.readers.jobs_api.definitions import OLDER_FIELDS
from triggerscope.report.model import Location

_USER = "${workspace.current_user.short_name}"
_DEVELOPMENT = {"name_prefix": f"[dev {_USER}] ", "trigger_pause_status": "PAUSED", "jobs_max_concurrent_runs": "4"}


def presets_of(config: Map) -> Map:
    presets = Map(entry for entry in config.block("presets").entries() if entry[1] is not None)
    if config.get("run_as"):
        presets.put("run_as", config["run_as"], config.places["run_as"])
    if config.get("mode") != "development":
        return presets
    if presets.get("trigger_pause_status") == "UNPAUSED":
        raise fault(
            presets.places["trigger_pause_status"], "a target in development mode cannot have the preset UNPAUSED"
        )
    place = config.places["mode"]
    return Map([*((key, value, place) for key, value in _DEVELOPMENT.items()), *presets.entries()])


def with_defaults(job: Map, place: Location, presets: Map) -> Map:
    result = Map(entry for entry in job.entries() if entry[1] is not None)
    name = result.get("name", "Untitled")
    if isinstance(name, str):
        result.put("name", f"{presets.get('name_prefix', '')}{name}", result.places.get("name", place))
    if "queue" not in result:
        result.put("queue", Map([("enabled", "true", place)]), place)
    if "run_as" in presets and "run_as" not in result:
        result.put("run_as", presets["run_as"], place)
    if result.get("max_concurrent_runs") in (None, "0") and presets.get("jobs_max_concurrent_runs", "0") != "0":
        result.put(
            "max_concurrent_runs", presets["jobs_max_concurrent_runs"], presets.places["jobs_max_concurrent_runs"]
        )
    if isinstance(tags := presets.get("tags"), Map) and isinstance(own := result.get("tags", Map()), Map):
        result.put("tags", Map([*tags.entries(), *own.entries()]), result.places.get("tags", place))
    for field in result.keys() & OLDER_FIELDS:
        result[field] = _with_pause_status(result[field], presets)
    if isinstance(triggers := result.get("triggers"), Seq):
        result["triggers"] = Seq((_with_pause_status(each, presets), at) for each, at in triggers.entries())
    return result


def _with_pause_status(trigger: object, presets: Map) -> object:
    """The preset fills only what is unset, so an explicit UNPAUSED stays live in development."""
    if not isinstance(trigger, Map) or trigger.get("pause_status") or "trigger_pause_status" not in presets:
        return trigger
    preset = ("pause_status", presets["trigger_pause_status"], presets.places["trigger_pause_status"])
    return Map([*trigger.entries(), preset])
