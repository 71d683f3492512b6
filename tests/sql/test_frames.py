from datetime import timedelta
from decimal import Decimal

import polars as pl
import pytest

from triggerscope.console.frames import to_frame
from triggerscope.console.result import prepare
from triggerscope.errors import InputError


@pytest.fixture(scope="module")
def session(samples):
    with samples.session() as session:
        yield session


def frame(session, query):
    return to_frame(prepare(session, query, {}))


def test_every_table_comes_back_whole(session):
    for name in (*session.catalog.public, *session.catalog.loaded):
        assert frame(session, f"select * from {name}").height == frame(session, f"select count(*) from {name}").item()


def test_exports_keep_their_types(session):
    schema = frame(session, "select * from system.billing.usage").schema
    assert [schema[name] for name in ("workspace_id", "usage_start_time", "usage_quantity", "custom_tags")] == [
        pl.String,
        pl.Datetime("us", "UTC"),
        pl.Decimal(38, 18),
        pl.Map(pl.String, pl.String),
    ]


def test_intervals_are_durations_at_any_depth_and_a_repeated_name_loses_no_column(session):
    query = """select span, span, array(span, null) as items, map('k', named_struct('s', span, 'n', 1.5)) as nested
        from (select timestamp '2026-01-03 00:00:01.5' - timestamp '2026-01-01' as span)"""
    span = timedelta(days=2, seconds=1.5)
    assert frame(session, query).to_dicts() == [
        {"span": span, "span_2": span, "items": [span, None], "nested": {"k": {"s": span, "n": Decimal("1.5")}}}
    ]


def test_months_are_not_guessed_to_have_thirty_days(session):
    with pytest.raises(InputError, match="months"):
        frame(session, "select interval 1 month")


def test_the_python_interface_gives_the_same_frames(samples):
    assert samples.sql("select :n * interval 1 hour as span", n=2).item() == timedelta(hours=2)
    assert samples.table("jobs").height == samples.sql("select count(*) from jobs").item()
