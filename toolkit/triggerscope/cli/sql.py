import gc
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from triggerscope import DEFAULT_DB
from triggerscope.cli.options import Config, Db
from triggerscope.errors import InputError


def sql(
    query: Annotated[
        str | None, Parameter(help='One query, "show tables" or "describe TABLE".', allow_leading_hyphen=True)
    ] = None,
    /,
    *,
    file: Annotated[Path | None, Parameter(help="Read the query from this file.")] = None,
    param: Annotated[
        list[str] | None, Parameter(help="NAME=VALUE, for :NAME in the query. Repeat it for more.", json_list=False)
    ] = None,
    format: Annotated[Literal["table", "json", "csv"], Parameter(help="JSON is an array of row objects.")] = "table",
    db: Db = DEFAULT_DB,
    config: Config = None,
) -> None:
    """Run Databricks SQL on the warehouse."""
    # Most of a small query's time goes on imports, whose objects are never garbage.
    gc.set_threshold(200_000)
    from triggerscope.console.output import written
    from triggerscope.console.parameters import parse_parameters
    from triggerscope.settings import read_text
    from triggerscope.warehouse import Warehouse

    if (query is None) == (file is None):
        raise InputError('give either a query or --file; `triggerscope sql "show tables"` lists what can be read')
    text = read_text(file) if file else query or ""
    params = parse_parameters(param or [])
    with closing(written(Warehouse(db, config), text, params, format)) as pieces:
        sys.stdout.writelines(pieces)
    sys.stdout.flush()
