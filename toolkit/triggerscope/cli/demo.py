from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter

from triggerscope.cli.dashboard import DEFAULT_PORT, Port
from triggerscope.cli.terminal import progress, say


def demo(
    *,
    no_dashboard: Annotated[bool, Parameter(help="Only print the audit's summary.")] = False,
    port: Port = DEFAULT_PORT,
) -> None:
    """Audit the simulated samples, in a warehouse of their own, and serve the dashboard."""
    from triggerscope.dashboard import server

    if not no_dashboard:
        server.check_port(server.LOOPBACK, port)
    with suppress(KeyboardInterrupt):
        from triggerscope.dashboard.demo import sample_warehouse
        from triggerscope.report import audit_summary

        with progress() as report:
            warehouse = sample_warehouse(report)
        say(f"The demo's data is simulated. Its warehouse is {warehouse.path}\n")
        print(audit_summary(warehouse), flush=True)
        if not no_dashboard:
            say("")
            # The next demo replaces this warehouse, and would lose files that were added to it.
            server.serve(server.Served(warehouse.path, warehouse.settings_file, accepts_files=False), say, port)
