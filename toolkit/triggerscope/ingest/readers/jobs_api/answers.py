"""Recognises the API's answers in a file, as the CLI, the SDK and REST write them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from triggerscope.errors import InputError
from triggerscope.ingest.documents import iter_json_documents, peek

T = TypeVar("T")

_LIST_START = re.compile(r'\{\s*(?:"\w+"\s*:\s*(?:"[^"]*"|\w+)\s*,\s*)*"(?:jobs|runs)"\s*:\s*\[\s*\]')
_OWN_KEYS = re.compile(r'"(?:settings|start_time)"\s*:')


@dataclass(frozen=True)
class Answer:
    """One JSON document: a job, a run, or a list of either."""

    place: str
    of: Literal["jobs", "runs"]
    items: list[Any]
    is_list: bool = True
    has_next_page: bool = False
    is_complete: bool = False
    """Whoever saved it says that it holds every job of the workspace."""

    def typed(self, shape: type[T]) -> list[T]:
        try:
            return msgspec.json.decode(msgspec.json.encode(self.items), type=list[shape], strict=False)  # type: ignore[valid-type]
        except UnicodeError as error:
            raise InputError(f"{self.place}: holds text that is not valid Unicode") from error
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at `$[")
            position, _, field = path.rstrip("`").partition("]")
            item = f"{self.of[:-1]} {int(position or 0) + 1}{field.replace('.', ', field ', 1)}"
            raise InputError(f"{self.place}, {item}: not as the Jobs API writes it ({cause})") from error


def answers_in(path: Path) -> list[Answer] | None:
    """None if the file is something else."""
    head = peek(path)
    text = head.decode(json.detect_encoding(head), errors="replace").lstrip()
    is_likely = text.startswith(("[", "{")) and '"job_id"' in text and _OWN_KEYS.search(text)
    if not is_likely and not _LIST_START.match(text):
        return None
    return list(_answers(path)) or None


def _answers(path: Path) -> Iterator[Answer]:
    is_ours = False
    for number, document in enumerate(iter_json_documents(path), 1):
        place = f"{path}{f', document {number}' if number > 1 else ''}"
        if answer := _answer(place, document):
            is_ours = True
            yield answer
        elif isinstance(document, dict) and "error_code" in document:
            raise InputError(f"{place}: holds the API's error {document['error_code']}; export it again")
        elif not _is_empty_page(document):
            if is_ours:
                raise InputError(f"{place}: is neither jobs nor runs, as the documents before it are")
            return


def _answer(place: str, document: Any) -> Answer | None:
    match document:
        case {"job_id": _, "settings": _}:
            return Answer(place, "jobs", [document], is_list=False)
        case {"run_id": _, "start_time": _}:
            return Answer(place, "runs", [document], is_list=False)
        case [first, *_] if isinstance(first, dict) and (one := _answer(place, first)) and not one.is_list:
            return Answer(place, one.of, list(document))
        case {"jobs": [] | [{"job_id": _}, *_] as jobs, **rest}:
            return Answer(place, "jobs", list(jobs), is_complete=rest.get("complete") is True)
        case {"runs": [] | [{"run_id": _}, *_] as runs, **rest}:
            return Answer(place, "runs", list(runs), has_next_page=bool(rest.get("next_page_token")))
    return None


def _is_empty_page(document: object) -> bool:
    return document == [] or (
        isinstance(document, dict) and document.keys() <= {"has_more", "next_page_token", "prev_page_token"}
    )
