"""The SQL that makes each export in Databricks."""

from collections.abc import Collection
from datetime import date

from triggerscope.errors import InputError
from triggerscope.settings import did_you_mean
from triggerscope.sources import SOURCES, Source

DEFAULT_DAYS = 45
SYSTEM_TABLES = {source.short_name: source for source in SOURCES.values() if source.name.startswith("system.")}

_NESTED = ("STRUCT", "MAP", "[]")
_FILTERS = {
    "usage": "usage_metadata.job_run_id is not null",
    "table_lineage": "(entity_type = 'JOB' or target_table_full_name is not null)",
}
_DATE_COLUMNS = {"usage": "usage_date", "table_lineage": "event_date"}
_PREAMBLE = """\
-- Run each query in the Databricks SQL editor with "Limit 1000" turned off, and download each result as CSV into one
-- folder. Then: triggerscope ingest FOLDER
-- For more rows than the editor downloads, use a notebook: spark.sql(QUERY).write.parquet("/Volumes/.../NAME")
-- If your tables lack one of these columns, leave it out."""


def export_script(table: str | None = None, days: int = DEFAULT_DAYS) -> str:
    """The queries for one system table, or for all, with instructions."""
    name = table and table.lower().rpartition(".")[2]
    if name and name not in SYSTEM_TABLES:
        raise InputError(
            f"there is no export of {table}{did_you_mean(name, SYSTEM_TABLES) or '; try ' + ', '.join(SYSTEM_TABLES)}"
        )
    sources = [SYSTEM_TABLES[name]] if name else SYSTEM_TABLES.values()
    queries = [f"-- {each.short_name}: {each.gives}\n{export_query(each, days)};" for each in sources]
    return "\n\n".join([_PREAMBLE, *queries])


def export_query(source: Source, since: int | date, before: date | None = None, without: Collection[str] = ()) -> str:
    """One query, from a date or for a number of days. Tables that keep versions are always exported whole.

    Parameters are left out, since their values can be secrets, and so are the columns in `without`.
    """
    columns = [
        f"to_json(`{name}`) as `{name}`" if any(sign in kind for sign in _NESTED) else name
        for name, kind in source.columns.items()
        if name not in source.secret_maps and name not in without
    ]
    first_day = f"date'{since}'" if isinstance(since, date) else f"date_sub(current_date(), {since})"
    # By the start of each slice: an export is taken to hold every run from its first start on.
    time = _DATE_COLUMNS.get(source.short_name, source.time)
    bounds = (time and f"{time} >= {first_day}", time and before and f"{time} < date'{before}'")
    conditions = [each for each in (*bounds, _FILTERS.get(source.short_name)) if each]
    where = "\nwhere " + " and ".join(conditions) if conditions else ""
    return "select\n    " + ",\n    ".join(columns) + f"\nfrom {source.name}{where}"
