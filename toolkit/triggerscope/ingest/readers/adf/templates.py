"""Fills in the parameters of an ARM template, as far as Data Factory's exports use them."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from triggerscope.ingest.documents import load_json

_PARAMETER_FILES = ("armtemplateparametersforfactory.json", "armtemplateparameters_master.json")
_TERM = r"parameters\('([^']*)'\)|'([^']*)'"
_EXPRESSION = re.compile(rf"\[\s*(?:concat\((?:\s*(?:{_TERM})\s*,?)+\)|{_TERM})\s*\]")


def is_unresolved(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(r"\[\s*\w+\(.*\]", value, re.DOTALL) is not None


def is_whole_factory(template: Mapping[str, Any], path: Path) -> bool:
    """An export defines `factoryId`. So does each of the linked templates that it is split into, which are numbered."""
    name = path.name.lower()
    is_export = "factoryId" in members(template.get("variables")) or name.startswith("armtemplateforfactory")
    return is_export and not re.search(r"template_\d+\.", name)


def members(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def resolved_resources(template: Mapping[str, Any], path: Path) -> Iterator[dict[str, Any]]:
    values = _parameter_values(template, path)
    waiting = list(template["resources"])
    for resource in waiting:
        if isinstance(resource, dict):
            if isinstance(resource.get("resources"), list):
                waiting += resource["resources"]
            yield _resolved({key: value for key, value in resource.items() if key != "resources"}, values)


def _parameter_values(template: Mapping[str, Any], path: Path) -> dict[str, object]:
    """From the parameter file beside the template, or else the defaults. Secure ones stay unresolved."""
    given: dict[str, Any] = {}
    for sibling in sorted(path.parent.iterdir()):
        if sibling.name.lower() in _PARAMETER_FILES:
            given |= members(members(load_json(sibling)).get("parameters"))
    values = {
        name.lower(): members(given.get(name)).get("value", members(declared).get("defaultValue"))
        for name, declared in members(template.get("parameters")).items()
        if not str(members(declared).get("type")).lower().startswith("secure")
    }
    return {name: value for name, value in values.items() if value is not None}


def _resolved(value: Any, parameters: Mapping[str, object]) -> Any:
    if isinstance(value, dict):
        return {key: _resolved(each, parameters) for key, each in value.items()}
    if isinstance(value, list):
        return [_resolved(each, parameters) for each in value]
    if not (isinstance(value, str) and _EXPRESSION.fullmatch(value)):
        return value
    terms = [parameters.get(name.lower()) if name else text for name, text in re.findall(_TERM, value)]
    if None in terms:
        return value
    return terms[0] if len(terms) == 1 else "".join(map(str, terms))
