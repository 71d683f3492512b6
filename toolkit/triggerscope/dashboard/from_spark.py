"""What pages say of a warehouse that was brought from Spark, and so has no runs."""

from triggerscope.dashboard import text
from triggerscope.errors import InputError

_STAYED = "stayed on Spark"


def say_what_stayed(what: str) -> None:
    """Once on a page, and not as a fault: the warehouse is as it was meant to be."""
    text.alert(f"{what} {_STAYED}. For runs, latency and cost, use triggerscope spark --format html.", "info")


def is_refusal(error: InputError) -> bool:
    """Whether a query failed only because it reads a table that was not brought."""
    return _STAYED in str(error)
