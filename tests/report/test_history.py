import json

from estate import DAY, at, cron, file_arrival

BROKEN, MENDED = [file_arrival(wait=30)], [file_arrival(wait=60)]
WAIVER = '[[waivers]]\nrule = "wait-too-short"\njob = "load_*"\nreason = "Mended next sprint"\n'
OWN_RULE = """/*
summary = "Named badly."
severity = "error"
*/
select platform, workspace_id, job_id, {} as is_failing, 'a bad name' as evidence from jobs
"""


def week(estate, number):
    estate.next_export()
    estate.cover(at(7 * (number - 1)), at(7 * number))
    estate.ingest()


def failed(report):
    return [each for each in report["findings"] if each["verdict"] == "failed"]


def own_rule(estate, verdict):
    (estate.folder / "rules").mkdir(exist_ok=True)
    (estate.folder / "rules/bad-name.sql").write_text(OWN_RULE.format(verdict))
    estate.settings('rules_folder = "rules"')


def test_over_three_weekly_audits_a_finding_appears_is_waived_and_is_fixed(estate, audit, command):
    tags = {"owner": "payments"}
    job = estate.job(BROKEN, name="load_orders", tags=tags)
    week(estate, 1)
    status, first = audit()
    [finding] = failed(first)
    assert (status, first["new"]) == (1, [finding["finding_id"]])
    assert first["by_owner"] == [{"owner": "payments", "new": 1, "fixed": 0, "still_open": 0, "waived": 0}]

    week(estate, 2)
    _, unwaived = audit()
    assert (unwaived["new"], unwaived["by_owner"][0]["still_open"]) == ([], 1)
    assert unwaived["first_seen_at"][finding["finding_id"]] == first["as_of"]
    estate.settings(WAIVER)
    status, second = audit()
    assert (status, failed(second), second["by_owner"][0]["waived"]) == (0, [], 1)
    assert second["waived"][0]["waiver"]["reason"] == "Mended next sprint"

    job.edit(at(16), MENDED, tags=tags)
    week(estate, 3)
    status, third = audit()
    [fixed] = third["fixed"]
    assert (status, failed(third), third["waived"]) == (0, [], [])
    assert (fixed["finding_id"], fixed["fixed_at"]) == (finding["finding_id"], third["as_of"])
    text = command("audit")[1]
    assert "Fixed in the last 7 days:\n  wait-too-short  load_orders" in text
    assert "matches no finding: wait-too-short for job load_*" in text

    week(estate, 4)
    assert audit()[1]["fixed"] == []


def test_new_reports_a_finding_once_and_again_when_it_comes_back(estate, audit, command):
    job = estate.job(BROKEN)
    week(estate, 1)
    assert audit()[0] == 1
    assert [audit("--new")[0], audit("--new")[0], audit()[0]] == [1, 0, 1]
    assert " reported before" in command("audit", "--new")[1]

    job.edit(at(8), MENDED)
    week(estate, 2)
    job.edit(at(15), BROKEN)
    week(estate, 3)
    status, out, _ = command("audit", "--new")
    assert (status, "[reopened]" in out) == (1, True)

    job.edit(at(22), MENDED)
    week(estate, 4)
    assert [len(audit("--new")[1]["fixed"]) for _ in range(2)] == [1, 0]


def test_new_marks_only_what_it_showed(estate, subjects, command):
    for name in ("load_orders", "payments", "search"):
        estate.job(BROKEN, name=name, tags={"owner": name})
    estate.settings(WAIVER)
    estate.ingest()
    assert command("audit", "--new", "--output", "no/such/folder.txt")[0] == 2
    assert subjects("--new", "--owner", "payments") == ["payments"]
    assert subjects("--new") == ["search"]
    estate.settings("")
    assert subjects("--new") == ["load_orders"]


def test_new_follows_another_window_without_saving_it(estate, subjects):
    job = estate.job([cron()])
    job.runs(at(0, 6), DAY, 10, but=[1, 8])
    estate.ingest()
    short = ("--new", "--days", 2)
    assert [subjects(*short, rule="missed-runs") for _ in range(2)] == [[job.name], []]
    job.runs(at(10, 6), DAY, 5)
    estate.ingest()
    assert subjects(*short, rule="missed-runs") == []
    assert subjects(rule="missed-runs") == [job.name]
    job.runs(at(15, 6), DAY, 3, but=[1])
    estate.ingest()
    assert subjects(*short, rule="missed-runs") == [job.name]


def test_a_finding_that_is_unknown_or_not_assessed_is_not_fixed(estate, audit):
    estate.job()
    own_rule(estate, "true")
    estate.ingest()
    assert audit("--new")[0] == 1
    estate.settings("")
    assert audit()[1]["fixed"] == audit("--new")[1]["fixed"] == []
    own_rule(estate, "true")
    assert audit("--new")[0] == 0
    own_rule(estate, "cast(null as boolean)")
    _, report = audit()
    assert ([each["verdict"] for each in report["findings"]], report["fixed"]) == (["unknown"], [])
    own_rule(estate, "true")
    assert audit("--new")[0] == 1
    own_rule(estate, "false")
    assert [each["rule"] for each in audit()[1]["fixed"]] == ["bad-name"]


def test_a_finding_is_not_fixed_by_its_workspace_dropping_out_of_the_exports(estate, audit):
    estate.job([file_arrival()]).runs(at(0), DAY, 6, trigger="FILE_ARRIVAL", result="FAILED")
    estate.ingest()
    assert "always-failing" in json.dumps(audit()[1]["findings"])
    estate.cover(at(55), at(60), workspace="2")
    estate.ingest()
    assert audit()[1]["fixed"] == []


def test_a_read_only_warehouse_is_audited_with_changed_settings_but_cannot_be_marked(estate, subjects, command):
    job = estate.job()
    saved = estate.ingest().read_bytes()
    estate.db.chmod(0o444)
    own_rule(estate, "true")
    assert subjects(rule="bad-name") == [job.name]
    status, out, err = command("audit", "--new")
    assert (status, out, "read-only" in err) == (2, "", True)
    assert estate.db.read_bytes() == saved
