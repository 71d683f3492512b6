"""The graph of triggers and jobs in the rows of `chain_links`, and the part of it around one trigger, in layers."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from urllib.parse import quote

import polars as pl

from triggerscope.catalog.models import Row

MOST_NODES = 40
MOST_ABREAST = 5
_URGENCY = ("dead", "unknown", "live", "off")


def trigger_node(link: Row) -> str:
    """Its address, which a URL can hold."""
    return "/".join(quote(link[name], safe="") for name in ("platform", "workspace_id", "trigger_id"))


def job_node(link: Row) -> str:
    """A job stands once in each workflow, since its runs there fire only that workflow's triggers."""
    return "/".join(quote(link[name], safe="") for name in ("platform", "job_workspace_id", "workflow", "job_id"))


def ends(link: Row) -> tuple[str, str]:
    """From where to where."""
    return (trigger_node(link), job_node(link)) if link["starts_job"] else (job_node(link), trigger_node(link))


@dataclass(frozen=True)
class Drawing:
    links: list[Row]
    layers: list[list[str]]
    """The nodes from top to bottom, and from left to right."""
    left_out: int


class ChainGraph:
    def __init__(self, links: pl.DataFrame) -> None:
        self._links = links.to_dicts()
        self._neighbours: dict[str, list[str]] = defaultdict(list)
        for source, target in map(ends, self._links):
            self._neighbours[source].append(target)
            self._neighbours[target].append(source)
        waiting = {trigger_node(link): link for link in self._links if not link["starts_job"]}
        self.waiting_triggers = dict(sorted(waiting.items(), key=lambda item: _URGENCY.index(item[1]["trigger_state"])))
        """Those that wait for another job, the dead ones first."""

    def count(self, state: str) -> int:
        return sum(link["trigger_state"] == state for link in self.waiting_triggers.values())

    def around(self, trigger: str) -> Drawing:
        """Its whole chain or, of a large one, the nodes nearest to it."""
        chain = list(self._outwards_from(trigger))
        shown = set(chain[:MOST_NODES])
        links = [link for link in self._links if shown.issuperset(ends(link))]
        return Drawing(links, _layers(sorted(set(map(ends, links)))), len(chain) - len(shown))

    def _outwards_from(self, start: str) -> Iterator[str]:
        seen, waiting = {start}, deque([start])
        while waiting:
            yield (node := waiting.popleft())
            for neighbour in self._neighbours[node]:
                if neighbour not in seen:
                    seen.add(neighbour)
                    waiting.append(neighbour)


def _layers(edges: list[tuple[str, str]]) -> list[list[str]]:
    parents: dict[str, list[str]] = {node: [] for edge in edges for node in edge}
    for source, target in edges:
        parents[target].append(source)
    layers: list[list[str]] = []
    across: dict[str, float] = {}
    while unplaced := [node for node in parents if node not in across]:
        # In a loop nothing is ready, so it is cut open where it is entered.
        ready = [node for node in unplaced if all(parent in across for parent in parents[node])] or [
            max(unplaced, key=lambda node: any(parent in across for parent in parents[node]))
        ]
        ready.sort(key=lambda node: fmean([across[each] for each in parents[node] if each in across] or [0.5]))
        for first in range(0, len(ready), MOST_ABREAST):
            layers.append(layer := ready[first : first + MOST_ABREAST])
            across |= {node: (place + 0.5) / len(layer) for place, node in enumerate(layer)}
    return layers
