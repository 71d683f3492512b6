"""Parameters as people type them."""

from collections.abc import Iterable

from triggerscope.errors import InputError


def parse_parameters(pairs: Iterable[str]) -> dict[str, str]:
    """Each is NAME=VALUE. Values stay text, so that no id is rounded; a query coerces them where it needs to."""
    params: dict[str, str] = {}
    for pair in pairs:
        name, has_value, value = pair.partition("=")
        name = name.strip().removeprefix(":")
        if not (name and has_value):
            raise InputError(f"write a parameter as NAME=VALUE, not {pair[:80]!r}")
        if params.setdefault(name, value) != value:
            raise InputError(f"the parameter {name} has two values; for a list, give one and use split(:{name}, ',')")
    return params
