"""Limits and rule headers as tables, so that SQL can join them."""

from collections.abc import Mapping

from triggerscope.catalog.files import SqlFile, packaged_limits
from triggerscope.catalog.models import Computed, Row
from triggerscope.errors import InputError
from triggerscope.settings import FILE_NAME, LocatedSettings, refuse_unknown


def limits(settings: LocatedSettings) -> Computed:
    own = settings.values.limits
    refuse_unknown(own, packaged_limits(), settings.origin, "limits.")
    for name, allowed in own.items():
        if not 0 <= allowed <= 10**12:
            raise InputError(f"{settings.origin}: limits.{name} must be from 0 to {10**12:,}, not {allowed}")
    rows = [
        {
            "limit_name": name,
            "platform": limit.platform,
            "scope": limit.scope,
            "about": limit.about,
            "role": limit.role,
            "source": FILE_NAME if name in own else limit.source,
            "allowed": own.get(name, limit.allowed),
            "stated_on": None if name in own else limit.as_of,
        }
        for name, limit in packaged_limits().items()
    ]
    return _seed("limits", rows, allowed="BIGINT", stated_on="DATE")


def rules(files: Mapping[str, SqlFile]) -> Computed:
    rows: list[Row] = [
        {
            "rule": name,
            "severity": file.header.severity,
            "summary": file.header.summary,
            "fix": file.header.fix,
            "is_about_deleted_jobs": file.header.about_deleted_jobs,
        }
        for name, file in files.items()
    ]
    return _seed("rules", rows, is_about_deleted_jobs="BOOLEAN")


def _seed(name: str, rows: list[Row], **types: str) -> Computed:
    return Computed(name, dict.fromkeys(rows[0], "VARCHAR") | types, lambda: rows, constants=rows)
