from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from estate import DAY, HOUR, at, cron
from triggerscope import charts
from triggerscope.charts import SavedQuery, Scope


def test_days_begin_at_midnight_in_the_display_zone_across_a_clock_change(estate):
    first = datetime(2026, 10, 31, 4, tzinfo=UTC)  # midnight in New York, whose next day has 25 hours
    estate.job([cron("0 0 * * * ?")]).runs(first, HOUR, 24 + 25 + 24 + 24)
    scope = Scope(first, first + 97 * HOUR - timedelta(seconds=1), "America/New_York")
    days = charts.DUE_RUNS.query.frame(estate.session, scope)
    assert [(row["bucket"].day, row["due_runs"]) for row in days.to_dicts()] == [(31, 24), (1, 25), (2, 24), (3, 24)]


def test_the_heatmap_follows_a_zone_that_is_off_the_hour(estate):
    estate.job([cron("0 20 6 * * ?")]).runs(at(0, 6, 20), DAY, 3)
    scope = Scope.of(estate.session, "Asia/Kathmandu")
    assert charts.PILE_UPS.query.frame(estate.session, scope).rows() == [(12, 5, 3)]


def test_a_job_that_runs_every_minute_gives_a_timeline_of_few_points_that_keeps_its_failure(estate):
    job = estate.job([cron("0 * * * * ?")])
    job.runs(at(), timedelta(minutes=1), 3000, seconds=5, but=[700])
    job.run(at(minute=700), seconds=5, result="FAILED")
    points = charts.TIMELINE.query.frame(estate.session, Scope(at(), at(minute=3000)))
    assert points.height <= 640
    assert points.filter(worst="failed").height == 1


def test_owners_and_tags_narrow_runs_and_due_times(estate):
    for times, tags in ((1, {"owner": "sales"}), (2, {"tier": "gold"}), (4, None)):
        estate.job([cron()], tags=tags).runs(at(0, 6), DAY, times)
    scope = replace(Scope.of(estate.session), owners=("sales",), tags=("tier=gold",))
    assert SavedQuery("spend_totals").frame(estate.session, scope)["runs"].item() == 3
    assert SavedQuery("delay_totals").frame(estate.session, scope)["started"].item() == 3


@pytest.mark.parametrize(
    ("name", "params"),
    [("due_over_time", {}), ("delay_bands", {}), ("job_cadence", {}), ("trigger_inventory", {"search": "e"})],
)
def test_the_sql_that_is_shown_gives_the_rows_that_are_shown(samples, name, params):
    query, params = SavedQuery(name), params | {"most_rows": 20}
    with samples.session() as session:
        narrowing = {"platforms": ("databricks", "it's \\ :zone"), "kinds": ("cron", "periodic")}
        scope = replace(Scope.of(session, "Europe/Berlin"), **narrowing)
        shown, sql = query.frame(session, scope, **params), query.sql(session.catalog, scope, **params)
        rows = session.run_user_query(sql, {}).fetchall()
    assert shown.height
    assert Counter(rows) == Counter(shown.rows())


def test_delays_are_rounded_and_banded_exactly_and_for_each_period_apart(estate):
    job = estate.job([cron()])
    for day, seconds in enumerate((4.4, 4.6, 5, 14.9, 15)):
        job.run(at(day, 6) + timedelta(seconds=seconds))
    whole = Scope(at(), at(5))
    assert charts.DELAY_OVER_TIME.query.frame(estate.session, whole)["p95_seconds"].to_list() == [4, 5, 5, 15, 15, 15]
    for scope, bands in ((whole, [2, 2, 1]), (replace(whole, from_at=at(2)), [0, 2, 1])):
        assert charts.DELAY_DISTRIBUTION.query.frame(estate.session, scope)["runs"].to_list()[:3] == bands


def test_a_one_off_submission_is_listed_only_when_its_id_is_asked_for(estate):
    defined, scheduled, submitted = estate.job([cron()]), estate.unlisted_job(), estate.unlisted_job()
    scheduled.run(at(0, 6))
    submitted.run(at(0, 7), trigger="ONETIME")

    def found(search):
        jobs = SavedQuery("job_search").frame(estate.session, Scope(at(), at(1)), search=search, most_rows=9)
        return set(jobs["job_id"])

    assert found("") == {defined.job_id, scheduled.job_id}
    assert submitted.job_id in found(submitted.job_id)


def test_a_periods_percentiles_are_by_nearest_rank_among_the_runs_that_started(estate):
    job = estate.job([cron()])
    for day in range(20):
        job.run(at(day, 6, second=(day + 1) * 20))
    job.skip(at(20, 6))
    totals = SavedQuery("delay_totals").frame(estate.session, Scope.of(estate.session))
    assert totals.rows() == [(21, 20, pytest.approx(15 / 21), 200, 380)]
    assert charts.DELAY_OVER_TIME.query.frame(estate.session, Scope.of(estate.session)).row(-1) == (None, 20, 200, 380)
