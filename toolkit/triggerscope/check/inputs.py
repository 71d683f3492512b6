"""Finds the definitions under the paths that a user names."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from triggerscope.check import tree
from triggerscope.check.bundles import ROOT_NAMES, Bundle, included, read_bundle, read_validated, root_in
from triggerscope.check.proposal import Method, Proposal
from triggerscope.check.tree import Map, Seq, fault
from triggerscope.errors import InputError
from triggerscope.ingest.documents import peek
from triggerscope.report.model import Location

_TASK_FIELDS = {"tasks", "notebook_task", "spark_jar_task", "spark_python_task", "spark_submit_task", "pipeline_task"}
_JOB_FIELDS = {*_TASK_FIELDS, "triggers", "schedule", "trigger", "continuous", "max_concurrent_runs", "job_clusters"}
_LIKE_A_DEFINITION = re.compile(
    rb'"(task_key|notebook_task|new_settings|max_concurrent_runs|quartz_cron_expression|pause_status|file_arrival'
    rb'|table_update|periodic|continuous|job_completion|securable_name|fields_to_remove|Actions)"'
)
_NOT_SOURCE = ("node_modules", "site-packages")

PartsOf = Callable[[Path], set[Path]]
"""The files that a bundle includes."""


@dataclass(frozen=True)
class Options:
    target: str | None = None
    variables: Mapping[str, str] = field(default_factory=dict)
    method: Literal["reset", "update"] | None = None
    """How payloads with new_settings will be sent."""
    against: Path | None = None
    workspace: str | None = None


@dataclass
class Inputs:
    jobs: list[Proposal] = field(default_factory=list)
    glue_triggers: dict[str, Location] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    def add(self, bundle: Bundle) -> None:
        self.jobs += bundle.jobs
        self.notes += bundle.notes
        self.files += bundle.included


def read_inputs(paths: Sequence[Path], options: Options) -> Inputs:
    inputs = Inputs()
    parts_of = cache(lambda root: {each.resolve() for each in included(root)})
    found: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        for file, was_named in _files(path, parts_of):
            if was_named or not (
                options.against and options.against.resolve() in (file.resolve(), *file.resolve().parents)
            ):
                found.setdefault(file.resolve(), (file, was_named))
    for path, was_named in found.values():
        if _read(path, options, inputs):
            inputs.files.append(path)
        elif was_named:
            raise InputError(f"{path}: is no job payload, Asset Bundle or Glue create-trigger input")
    if not inputs.files:
        raise InputError(f"{', '.join(map(str, paths))}: there is no databricks.yml, job payload or Glue trigger here")
    # An export of the deployed jobs that merely lies beside definitions is not one of them.
    unnamed = {str(path) for path, was_named in found.values() if not was_named}
    proposed = [job for job in inputs.jobs if not (job.method == "listed" and job.place.file in unnamed)]
    inputs.jobs = proposed or inputs.jobs
    return inputs


def _files(path: Path, parts_of: PartsOf) -> Iterator[tuple[Path, bool]]:
    """A file or folder of a bundle stands for the whole bundle."""
    if path.is_file():
        yield _root_including(path, parts_of) or path, True
    elif not path.is_dir():
        raise InputError(
            f"{path}: {'is a pipe or device; save it to a file first' if path.exists() else 'no such file or folder'}"
        )
    else:
        for name, subfolders, names in os.walk(path):
            folder = Path(name)
            subfolders[:] = sorted(each for each in subfolders if not each.startswith(".") and each not in _NOT_SOURCE)
            root = root_in(folder)
            if root:
                yield root, False
            for file in (folder / each for each in sorted(names) if not each.startswith(".")):
                suffix = file.suffix.lower()
                if suffix == ".json" and file.is_file() and _LIKE_A_DEFINITION.search(peek(file).replace(b"\0", b"")):
                    yield _root_including(file, parts_of) or file, False
                elif (
                    suffix in (".yml", ".yaml")
                    and folder == path
                    and not root
                    and (owner := _root_including(file, parts_of))
                ):
                    yield owner, False


def _root_including(path: Path, parts_of: PartsOf) -> Path | None:
    if path.name in ROOT_NAMES:
        return path
    root = next(filter(None, map(root_in, path.resolve().parents)), None)
    if root and path.resolve() in parts_of(root):
        return root if path.is_absolute() else Path(os.path.relpath(root))
    return None


def _read(path: Path, options: Options, inputs: Inputs) -> bool:
    """Returns whether the file holds definitions."""
    if path.name in ROOT_NAMES:
        inputs.add(read_bundle(path, options.target, options.variables))
        return True
    is_known = False
    for document, place in _items(tree.load(path), Location(str(path), 1)):
        if "bundle" in document and path.suffix.lower() not in (".yml", ".yaml"):
            inputs.add(read_validated(path, document, options.target))
        elif isinstance(document.get("resources"), Map) or isinstance(document.get("targets"), Map):
            inputs.add(read_bundle(path, options.target, options.variables))
        elif "Name" in document and document.keys() & {"Type", "Actions"}:
            inputs.glue_triggers[str(document["Name"])] = document.places["Name"]
        elif proposal := _payload(document, place, options):
            inputs.jobs.append(proposal)
        else:
            continue
        is_known = True
    return is_known


def _items(documents: list[Any], start: Location) -> Iterator[tuple[Map, Location]]:
    for document in documents:
        listed = document.get("jobs", document) if isinstance(document, Map) else document
        if isinstance(listed, Seq):
            yield from ((item, place) for item, place in listed.entries() if isinstance(item, Map))
        elif isinstance(document, Map):
            yield document, next(iter(document.places.values()), start)


def _payload(document: Map, place: Location, options: Options) -> Proposal | None:
    if document.keys() & {"new_settings", "fields_to_remove"}:
        settings, removed = document.block("new_settings"), document.get("fields_to_remove") or Seq()
        if not isinstance(job_id := document.get("job_id"), str):
            raise fault(place, "a reset or update needs a job_id")
        if not isinstance(removed, Seq):
            raise fault(document.places["fields_to_remove"], "fields_to_remove must be a list of field names")
        method = "update" if "fields_to_remove" in document else options.method or _likely_method(settings, place)
        return Proposal(settings, place, method, job_id, [str(each) for each in removed])
    if isinstance(document.get("settings"), Map) and isinstance(document.get("job_id"), str):
        return Proposal(document["settings"], place, "listed", document["job_id"])
    settings = document["settings"] if isinstance(document.get("settings"), Map) else document
    if settings.keys() & _JOB_FIELDS or (settings and settings.keys() <= {"name", "tags", "queue", "description"}):
        return Proposal(settings, place, "create", str(settings.get("name") or Path(place.file).stem))
    return None


def _likely_method(settings: Map, place: Location) -> Method:
    """The two have one shape. A reset replaces everything, so it must name the job and its tasks."""
    words = re.findall("[a-z]+", Path(place.file).stem.lower())
    if ("reset" in words) != ("update" in words):
        return "reset" if "reset" in words else "update"
    return "reset" if "name" in settings and settings.keys() & _TASK_FIELDS else "update"
