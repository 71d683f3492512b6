"""Each vector is an answer given by Quartz 2.3.2's own CronExpression."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from triggerscope.cron import fire_times

VECTORS = [json.loads(line) for line in Path(__file__).with_name("quartz-vectors.jsonl").read_text().splitlines()]
CAUSES = {
    "field_count": "five fields is Unix cron",
    "both_day_fields": r"write \? in",
    "no_day_field": "only one of",
    "out_of_range": "not between|at most 30|from 1 to 5",
    "step_too_large": "a step can be at most",
    "unsupported_combination": "second schedule",
    "bad_token": "name|stands alone",
    "year_order": "first year",
}


def label(vector):
    return f"{vector['category']}: {vector['expression']}"


@pytest.mark.parametrize("vector", [vector for vector in VECTORS if "next" in vector], ids=label)
def test_fire_times_agree_with_quartz(vector):
    found = fire_times(vector["expression"], vector["timezone"], datetime.fromisoformat(vector["after"]), 12)
    assert found == [datetime.fromisoformat(instant) for instant in vector["next"]]


@pytest.mark.parametrize("vector", [vector for vector in VECTORS if "next" not in vector], ids=label)
def test_what_quartz_refuses_is_refused_for_the_same_cause(vector):
    with pytest.raises(ValueError, match=CAUSES[vector["error_kind"]]):
        fire_times(vector["expression"], "UTC", datetime(2027, 1, 1, tzinfo=UTC), 1)
