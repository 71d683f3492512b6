"""Runs independent steps side by side: most are too small for DuckDB to spread over the cores by itself."""

from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import TopologicalSorter
from queue import SimpleQueue

from triggerscope.engines import duck
from triggerscope.engines.duck import Connection

_AT_ONCE = 3


def run_in_order(
    inputs: Mapping[str, Sequence[str]],
    wanted: Collection[str],
    work: Callable[[str, Connection], None],
    connection: Connection,
) -> None:
    """Do the work for each wanted name after all its inputs. The first error stops the rest."""
    order = TopologicalSorter(inputs)
    order.prepare()
    siblings = [duck.sibling(connection) for _ in range(_AT_ONCE)]
    idle: SimpleQueue[Connection] = SimpleQueue()
    for sibling in siblings:
        idle.put(sibling)

    def run(name: str) -> None:
        sibling = idle.get()
        try:
            work(name, sibling)
        finally:
            idle.put(sibling)

    running: dict[Future[None], str] = {}
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        while order.is_active():
            ready = order.get_ready()
            running |= {pool.submit(run, name): name for name in ready if name in wanted}
            order.done(*(name for name in ready if name not in wanted))
            for future in () if ready else wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                order.done(running.pop(future))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        while not all(future.done() for future in running):
            for each in (connection, *siblings):
                each.interrupt()
            wait(running, timeout=0.05)
        for sibling in siblings:
            sibling.close()
