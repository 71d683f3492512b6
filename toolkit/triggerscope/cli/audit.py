from typing import Literal

from triggerscope import DEFAULT_DB
from triggerscope.cli.options import Config, Db


def audit(
    *, db: Db = DEFAULT_DB, format: Literal["json"] = "json", days: int | None = None, config: Config = None
) -> int:
    """Report findings."""
    import msgspec

    from triggerscope.warehouse import Warehouse

    with Warehouse(db, config).session(days) as session:
        findings = session.rows("select * except (job_key) from findings order by rank")
        [window] = session.rows("select * from audit_window")
        report = {
            "format_version": 1,
            "as_of": window["as_of"],
            "findings": findings,
            "not_assessed": session.catalog.not_assessed(),
        }
    print(msgspec.json.encode(report).decode())
    return int(any(each["severity"] == "error" and each["verdict"] == "failed" for each in findings))
