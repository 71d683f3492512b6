from estate import WORKSPACE, at, continuous, cron, file_arrival, periodic, table_update
from verdicts import failed, finding, verdicts


def daily(count):
    return [cron(f"0 0 {hour} * * ?") for hour in range(count)]


def tables(count):
    return table_update(*(f"main.sales.table_{number}" for number in range(count)), condition="ANY_UPDATED")


def model(alias):
    return {"model": {"securable_name": "main.ml.churn", "condition": "MODEL_ALIAS_SET", "aliases": [alias]}}


def test_a_second_trigger_is_a_note_that_lists_both(estate):
    estate.job([cron()], "one")
    estate.job([cron(paused=True), file_arrival(wait=120)], "two")
    assert failed(estate, "multiple-triggers") == {"two"}
    assert finding(estate, "multiple-triggers", "two")["evidence"] == (
        "2 triggers: at 06:00 every day (UTC) (paused); "
        "when a file arrives in s3://landing/orders/, after 2 min of quiet"
    )
    assert estate.column("select severity from findings where verdict = 'failed'") == ["info"]


def test_the_sixth_trigger_breaks_the_limit(estate):
    estate.job(daily(5), "five")
    estate.job(daily(6), "six")
    estate.job([*daily(5), {"sql_condition": {}}], "sixth of a new kind")
    estate.job(daily(6), "mended").edit(at(), daily(5))
    estate.job(name="not listed", trigger_type="MULTIPLE")
    assert verdicts(estate, "too-many-triggers") == {
        "six": "failed",
        "sixth of a new kind": "failed",
        "not listed": "unknown",
    }
    assert finding(estate, "too-many-triggers", "six")["evidence"] == "6 triggers; the limit is 5"


def test_the_settings_raise_and_lower_limits(estate):
    estate.settings("[limits]\ntriggers_per_job = 6\nmin_timer_seconds = 120\ntables_per_trigger_everywhere = 25")
    estate.job(daily(6), "six")
    estate.job(daily(7), "seven")
    estate.job([file_arrival(wait=119), tables(25)], "hasty")
    assert failed(estate, "too-many-triggers") == {"seven"}
    assert failed(estate, "wait-too-short") == {"hasty"}
    assert estate.verdict("too-many-tables") == "passed"


def test_a_continuous_trigger_must_stand_alone(estate):
    estate.job([continuous()], "alone")
    estate.job([cron(), table_update()], "others")
    estate.job([continuous(), continuous()], "twice")
    estate.job([cron(), continuous()], "combined")
    assert failed(estate, "continuous-combined") == {"combined"}


def test_a_wildcard_is_refused_and_the_folder_above_it_offered(estate):
    estate.job([file_arrival("s3://landing/orders [eu]/")], "plain")
    estate.job([file_arrival("s3://landing/orders/2026-*/csv/")], "star")
    estate.job([file_arrival("/Volumes/main/raw/in/day=?")], "question mark")
    assert failed(estate, "wildcard-in-path") == {"star", "question mark"}
    assert finding(estate, "wildcard-in-path", "star")["fix"].startswith("Watch s3://landing/orders/ instead")


def test_a_timer_is_unset_or_at_least_a_minute(estate):
    estate.job([file_arrival(wait=60, min_time=60)], "a minute")
    estate.job([file_arrival(wait=0, min_time=0)], "unset")
    estate.job([file_arrival(wait=59)], "wait")
    estate.job([cron(), table_update(min_time=1)], "minimum time")
    assert failed(estate, "wait-too-short") == {"wait", "minimum time"}
    assert finding(estate, "wait-too-short", "minimum time")["evidence"] == (
        "the minimum time between triggers of trigger 2 is 1 s; the minimum is 60 s"
    )


def test_between_the_two_stated_limits_on_tables_nothing_is_decided(estate):
    for count in (10, 11, 25, 26):
        estate.job([tables(count)], str(count))
    estate.job([tables(10), tables(9)], "split")
    assert verdicts(estate, "too-many-tables") == {"11": "unknown", "25": "unknown", "26": "failed"}
    assert finding(estate, "too-many-tables", "11")["evidence"] == (
        "11 tables in one trigger; the limit is 25 by one source and 10 by another"
    )


def test_a_schedule_must_parse_fire_again_and_name_a_java_zone(estate):
    estate.job([cron("0 0 6 * * ?", "PST")], "short zone", created=at())
    estate.job([cron("0 0 6 * * ?", "GMT+08:00")], "offset")
    estate.job([cron("0 0 6 2 6 ? 2026")], "tomorrow")
    estate.job([cron("0 0 6 31 5 ? 2026")], "yesterday")
    estate.job([cron("0 0 6 30 2 ?")], "no such day")
    estate.job([cron("0 6 * * *")], "unix")
    estate.job([cron("0 0 6 * * ?", "Europe/Atlantis")], "no such zone")
    assert failed(estate, "invalid-schedule") == {"yesterday", "no such day", "unix", "no such zone"}
    assert finding(estate, "invalid-schedule", "yesterday")["evidence"] == '"0 0 6 31 5 ? 2026" never fires again'
    assert "Europe/Atlantis" in finding(estate, "invalid-schedule", "no such zone")["evidence"]


def test_due_times_must_be_ten_seconds_apart(estate):
    estate.job([cron("0/10 * * * * ?")], "ten")
    estate.job([cron("0,9 0 6 * * ?")], "nine")
    estate.job([cron("0/11 * * * * ?")], "five across the minute")
    assert failed(estate, "schedule-too-frequent") == {"nine", "five across the minute"}
    assert finding(estate, "schedule-too-frequent", "nine")["evidence"].endswith("9 s apart; the minimum is 10 s")


def test_a_workspace_is_near_a_limit_from_four_fifths_and_over_it_past_the_whole(estate):
    estate.settings("[limits]\njobs_per_workspace = 10")
    for count in (7, 8, 10, 11):
        for _ in range(count):
            estate.job(workspace=str(count))
        estate.job(workspace=str(count)).delete(at())
    assert failed(estate, "limit-near") == {"8", "10"}
    assert failed(estate, "limit-exceeded") == {"11"}
    over = finding(estate, "limit-exceeded", "11")
    assert (over["job_id"], over["evidence"]) == (None, "11 saved jobs; the limit is 10")


def test_paused_triggers_do_not_count_towards_the_workspace_and_near_can_be_moved(estate):
    estate.settings("[limits]\nactive_triggers_per_workspace = 4\n[thresholds]\nlimit_near_percent = 50")
    estate.job([cron(), periodic()])
    estate.job([cron(), periodic(paused=True), table_update(paused=True)], workspace="2")
    assert failed(estate, "limit-near") == {WORKSPACE}


def test_a_limit_that_may_not_apply_is_unknown_only_once_it_is_passed(estate):
    for count in (50, 51):
        for number in range(count):
            estate.job([file_arrival(f"s3://landing/{count}/{number}/")], workspace=str(count))
    assert verdicts(estate, "limit-exceeded") == {"51": "unknown"}
    assert "external locations" in finding(estate, "limit-exceeded", "51")["evidence"]


def test_triggers_are_duplicates_when_set_alike_or_due_together(estate):
    estate.job([file_arrival("s3://landing/a"), file_arrival("s3://landing/a/", wait=0)], "same folder")
    estate.job([table_update("a.b.c", "a.b.d"), table_update("A.B.D", "a.b.c")], "same tables")
    estate.job([cron("0 0 6 * * ?"), cron("0 0 0/3 ? * TUE")], "coinciding", created=at())
    estate.job([cron("0 0 6 * * ?"), cron("0 0 0/3 ? * TUE", paused=True)], "one is paused")
    estate.job([cron("0 0 6 ? * MON-FRI"), cron("0 0 6 ? * SAT,SUN")], "other days")
    estate.job([file_arrival("s3://landing/b/"), file_arrival("s3://landing/c/")], "other folders")
    estate.job([model("champion"), model("challenger")], "other aliases")
    estate.job([{"sql_condition": {"id": 1}}, {"sql_condition": {"id": 2}}], "unreadable")
    assert failed(estate, "duplicate-trigger") == {"same folder", "same tables", "coinciding"}
    assert finding(estate, "duplicate-trigger", "coinciding")["evidence"].endswith("together on 2026-06-02 06:00 UTC")


def test_a_schedule_that_reads_as_something_else_is_surprising(estate):
    estate.job([cron("0 0 6 ? * MON-FRI")], "named days")
    estate.job([cron("0 0/15 * * * ?")], "plain step")
    estate.job([cron("0 0 6 ? * 1-5")], "numbered days")
    estate.job([cron("* 0 6 * * ?")], "every second")
    estate.job([cron("0 0 6 ? * MON-FRI/2")], "ignored step")
    assert failed(estate, "surprising-schedule") == {"numbered days", "every second", "ignored step"}
    assert "Sunday to Thursday" in finding(estate, "surprising-schedule", "numbered days")["evidence"]


def test_only_an_active_schedule_in_the_changing_hour_is_at_risk(estate):
    spring = at(-100)
    for name, trigger in {
        "vanishes": cron("0 30 2 * * ?", "America/New_York"),
        "an hour on": cron("0 30 3 * * ?", "America/New_York"),
        "fixed zone": cron("0 30 2 * * ?", "UTC"),
        "paused": cron("0 30 2 * * ?", "America/New_York", paused=True),
    }.items():
        estate.job([trigger], name, created=spring)
    assert failed(estate, "clock-change-risk") == {"vanishes"}
    assert "8 March 2026" in finding(estate, "clock-change-risk", "vanishes")["evidence"]


def test_without_definitions_no_rule_about_them_passes(estate):
    estate.cover(at(), at(1))
    rules = """multiple-triggers too-many-triggers continuous-combined wildcard-in-path wait-too-short too-many-tables
        invalid-schedule schedule-too-frequent limit-exceeded limit-near duplicate-trigger surprising-schedule
        clock-change-risk missed-runs no-runs-recorded late-runs outruns-schedule trigger-paused trigger-removed
        live-clone schedule-pile-up"""
    assert {estate.verdict(rule) for rule in rules.split()} == {"not assessed"}
    assert estate.rows("select * from findings") == []
