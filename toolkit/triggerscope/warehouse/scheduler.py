"""Runs independent steps side by side: most are too small for DuckDB to spread over the cores by itself."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import TopologicalSorter
from threading import Lock

from triggerscope.engines import duck
from triggerscope.engines.duck import Connection

Step = Callable[[Connection], object]

_AT_ONCE = 3


def run_in_order(steps: Mapping[str, Step], inputs: Mapping[str, Sequence[str]], connection: Connection) -> None:
    """Run each step after its inputs. A name in `inputs` need not have a step. The first error stops the rest."""
    graph = {**dict.fromkeys(steps, ()), **inputs}
    followers = _longest_chains(graph)
    order = TopologicalSorter(graph)
    order.prepare()
    # Ctrl-C can lose the future of a step that has begun, so a lock tells whether a connection is in use.
    siblings = {duck.sibling(connection): Lock() for _ in range(_AT_ONCE)}
    idle, waiting = list(siblings), list[str]()
    running: dict[Future[object], tuple[str, Connection]] = {}
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        while order.is_active():
            while ready := order.get_ready():
                waiting += [name for name in ready if name in steps]
                order.done(*(name for name in ready if name not in steps))
            waiting.sort(key=followers.__getitem__)
            while waiting and idle:
                name, sibling = waiting.pop(), idle.pop()
                running[pool.submit(_run_unless_stopped, steps[name], sibling, siblings[sibling])] = name, sibling
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                name, sibling = running.pop(future)
                order.done(name)
                idle.append(sibling)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for in_use in siblings.values():
            while not in_use.acquire(timeout=0.05):
                for each in (connection, *siblings):
                    each.interrupt()
        for sibling in siblings:
            sibling.close()


def _run_unless_stopped(step: Step, connection: Connection, in_use: Lock) -> None:
    if in_use.acquire(blocking=False):
        try:
            step(connection)
        finally:
            in_use.release()


def _longest_chains(inputs: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """How many steps in a row wait for each. Those that hold up the most go first."""
    order = list(TopologicalSorter(inputs).static_order())
    lengths = dict.fromkeys(order, 0)
    for name in reversed(order):
        for earlier in inputs.get(name, ()):
            lengths[earlier] = max(lengths[earlier], lengths[name] + 1)
    return lengths
