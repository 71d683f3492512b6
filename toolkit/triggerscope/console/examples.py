"""Queries to start from."""

from collections.abc import Collection
from importlib import resources

import msgspec


class Example(msgspec.Struct, frozen=True):
    title: str
    sql: str
    needs: list[str] = []
    """The exports that it reads directly."""


def examples_for(loaded: Collection[str]) -> list[Example]:
    """Those that can run on a warehouse with these sources."""
    text = resources.files(__package__).joinpath("examples.toml").read_bytes()
    found = msgspec.toml.decode(text, type=dict[str, list[Example]])["example"]
    return [each for each in found if all(name in loaded for name in each.needs)]
