"""The stored truth: one declared table for each kind of export. Everything else is rebuilt from these."""

from triggerscope.plugins import modules_with
from triggerscope.sources.source import Source

SOURCES: dict[str, Source] = {
    source.name: source for module in modules_with("SOURCES", __name__) for source in module.SOURCES
}

__all__ = ["SOURCES", "Source"]
