"""The stored truth: one declared table for each kind of export. Everything else is rebuilt from these."""

from triggerscope.sources import system_tables
from triggerscope.sources.source import Source

SOURCES: dict[str, Source] = {source.name: source for module in (system_tables,) for source in module.SOURCES}

__all__ = ["SOURCES", "Source"]
