"""Users' own SQL: on the command line, on the dashboard's SQL page, and in notebooks."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: "InteractiveShell") -> None:
    """`%load_ext triggerscope.console` adds `%warehouse` and `%%sql`."""
    from triggerscope.console.magic import SqlMagics

    shell.register_magics(SqlMagics)
