"""Messages and progress, which go to stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from triggerscope.words import printable

_QUIET_SECONDS = 2


def say(message: str) -> None:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


@contextmanager
def progress() -> Iterator[Callable[[str], object]]:
    """A spinner on a terminal; elsewhere a line every few seconds, so that a quick load says nothing."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("Starting") as status:
            yield lambda step: status.update(Text(printable(step)))
        return
    last_said = time.monotonic()

    def report(step: str) -> None:
        nonlocal last_said
        if time.monotonic() - last_said > _QUIET_SECONDS or step.startswith("Waiting"):
            last_said = time.monotonic()
            say(f"{step} ...")

    yield report
