"""Sends reports through Apprise. Its URLs hold secrets, so no message here ever shows one."""

import os
import re
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from triggerscope.errors import InputError
from triggerscope.settings import FILE_NAME, LocatedSettings

_VARIABLE = re.compile(r"\$\{(\w+)\}")
# What chat services take for a tag, link, mention or emphasis is broken by a word joiner, which cannot be seen.
_MARKUP = re.compile(r"(?<=[<@\]`])|(?<=http:)|(?<=https:)", re.IGNORECASE)


@dataclass(frozen=True, repr=False)
class Destination:
    place: str
    """Where in the settings it is, and the kind of service."""
    service: Any


def destinations(settings: LocatedSettings) -> list[Destination]:
    """Checked before anything is written or sent."""
    urls = settings.values.delivery.urls
    if not urls:
        raise InputError(f"--send: there is nowhere to send to; list urls under [delivery] in {FILE_NAME}")
    try:
        import apprise
    except ImportError as error:
        raise InputError("--send needs Apprise; install triggerscope with its notify extra") from error
    found = []
    for position, url in enumerate(urls):
        place = f"{settings.origin}: delivery.urls[{position}]"
        service = apprise.Apprise.instantiate(_with_variables(url, place).strip())
        if service is None:
            raise InputError(f"{place} is not a URL that Apprise knows, or lacks a part such as its token")
        found.append(Destination(f"{place} ({service.service_name})", service))
    return found


def send(to: list[Destination], title: str, message: str, html: Callable[[], str]) -> None:
    """Tries every destination before it fails. E-mail gets the HTML report as an attachment."""
    import apprise

    title, message = (_MARKUP.sub("\u2060", text) for text in (title, message))
    failed = []
    with tempfile.TemporaryDirectory(prefix="triggerscope-") as folder:
        attachment = Path(folder, "trigger-audit.html")
        if any(map(_is_mail, to)):
            attachment.write_text(html(), encoding="utf-8")
        for each in to:
            attach = str(attachment) if _is_mail(each) else None
            if not apprise.Apprise(each.service).notify(message, title, body_format="text", attach=attach):
                failed.append(each.place)
    if failed:
        raise InputError(
            f"the report was written, but not delivered to {' and '.join(failed)}: the service refused it or could "
            "not be reached. No finding was marked as reported"
        )


def _is_mail(destination: Destination) -> bool:
    return bool(destination.service.service_name == "E-Mail")


def _with_variables(url: str, place: str) -> str:
    def value(found: re.Match[str]) -> str:
        if not os.environ.get(found[1]):
            raise InputError(f"{place} needs the environment variable {found[1]}, which is not set")
        return os.environ[found[1]]

    return _VARIABLE.sub(value, url)
