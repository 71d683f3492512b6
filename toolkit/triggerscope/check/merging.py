"""Lays one part of a bundle over another, as the bundle CLI does. Neither is changed."""

from typing import Any

from triggerscope.check.tree import Map, Seq

_ITEM_KEYS = {
    "tasks": "task_key",
    "job_clusters": "job_cluster_key",
    "parameters": "name",
    "environments": "environment_key",
}


def merged(base: Any, override: Any) -> Any:
    """Maps merge and lists are joined, so a target's triggers are added to the job's own."""
    if isinstance(base, Map) and isinstance(override, Map):
        result = Map(base.entries())
        for key, value, place in override.entries():
            if value is not None or key not in base:
                # A block is found where it began, and a single value where it was last set.
                is_block = isinstance(value, Map | Seq) and type(value) is type(base.get(key))
                result.put(key, merged(base.get(key), value), base.places[key] if is_block else place)
        return result
    if isinstance(base, Seq) and isinstance(override, Seq):
        return Seq([*base.entries(), *override.entries()])
    return base if override is None else override


def with_keyed_lists_merged(job: Map) -> Map:
    """Tasks and their like that share a key are one."""
    result = Map(job.entries())
    for field, key in _ITEM_KEYS.items():
        if isinstance(job.get(field), Seq):
            result[field] = _merged_by(job[field], key)
    return result


def _merged_by(items: Seq, key: str) -> Seq:
    result = Seq()
    positions: dict[str, int] = {}
    for item, place in items.entries():
        name = item.get(key) if isinstance(item, Map) else None
        if isinstance(name, str) and (position := positions.setdefault(name, len(result))) < len(result):
            result[position] = merged(result[position], item)
        else:
            result.put(item, place)
    return result
