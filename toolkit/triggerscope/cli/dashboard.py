from typing import Annotated

from cyclopts import Parameter, validators

from triggerscope import DEFAULT_DB
from triggerscope.cli.options import Config, Db
from triggerscope.cli.terminal import progress, say

DEFAULT_PORT = 8501
Port = Annotated[int, Parameter(help="The port to listen on.", validator=validators.Number(gte=1, lte=65535))]


def dashboard(
    *,
    db: Db = DEFAULT_DB,
    port: Port = DEFAULT_PORT,
    address: Annotated[
        str, Parameter(help="The address to listen on. There is no login: whoever can reach it sees everything.")
    ] = "127.0.0.1",
    host_name: Annotated[
        tuple[str, ...], Parameter(help="A name by which browsers reach it, such as a proxy's. May be repeated.")
    ] = (),
    no_upload: Annotated[bool, Parameter(help="Do not let visitors add files to the warehouse.")] = False,
    config: Config = None,
) -> None:
    """Serve the dashboard, until Ctrl-C."""
    from triggerscope.dashboard import server

    server.check_port(address, port)
    served = server.Served(db, config, accepts_files=not no_upload)
    with progress() as report:
        server.bring_up_to_date(served, report)
    server.serve(served, say, port, address, host_name)
