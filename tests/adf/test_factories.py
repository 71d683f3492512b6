import json

import pytest

from triggerscope.errors import InputError

ACCOUNT = "/subscriptions/0/resourceGroups/data/providers/Microsoft.Storage/storageAccounts/lake"
TYPE = "Microsoft.DataFactory/factories"
NOTEBOOK, COPY = {"type": "DatabricksNotebook"}, {"type": "Copy"}


def trigger(kind, pipeline, state="Started", **settings):
    targets = [{"pipelineReference": {"referenceName": pipeline}}] if pipeline else []
    return {"type": kind, "runtimeState": state, "pipelines": targets, "typeProperties": settings}


def on_blob(pipeline, prefix="/landing/blobs/in/", **settings):
    defaults = {"blobPathBeginsWith": prefix, "scope": ACCOUNT, "events": ["Microsoft.Storage.BlobCreated"]}
    return trigger("BlobEventsTrigger", pipeline, **defaults | settings)


def on_schedule(pipeline, **settings):
    recurrence = {"frequency": "Day", "interval": 1, "startTime": "2020-01-01T00:00:00Z", "timeZone": "UTC"}
    return trigger("ScheduleTrigger", pipeline, recurrence=recurrence | settings)


def git_folder(root, triggers, pipelines):
    pipelines = {name: {"activities": activities} for name, activities in pipelines.items()}
    for kind, resources in (("trigger", triggers), ("pipeline", pipelines)):
        (root / kind).mkdir(parents=True)
        for number, (name, properties) in enumerate(resources.items()):
            (root / kind / f"{number}.json").write_text(json.dumps({"name": name, "properties": properties}))
    return root


def listed(factory, name, properties, kind="triggers"):
    address = f"/subscriptions/0/resourceGroups/data/providers/{TYPE}/{factory}/{kind}/{name}"
    return {"id": address, "name": name, "type": f"{TYPE}/{kind}", "properties": properties}


def template(properties, **parameters):
    resource = {
        "name": "[concat(parameters('factoryName'), '/t')]",
        "type": f"{TYPE}/triggers",
        "properties": properties,
    }
    declared = {"factoryName": {"type": "string", "defaultValue": "arm"}, **parameters}
    return {"parameters": declared, "variables": {"factoryId": ""}, "resources": [resource]}


def test_every_envelope_gives_the_same_trigger_and_only_a_live_listing_its_state(loads, tmp_path):
    stopped = on_blob("p", state="Stopped")
    flattened = {key: value for key, value in stopped.items() if key != "typeProperties"} | stopped["typeProperties"]
    exported = template(on_blob("p", scope="[parameters('scope')]"), scope={"type": "string", "defaultValue": "dev"})
    exported["resources"].append(listed("arm", "arm/p", {"activities": []}, "pipelines"))
    root = git_folder(tmp_path / "exports", {"t": stopped}, {"p": []})
    files = {
        "rest.json": {"value": [listed("rest", "t", stopped)]},
        "cli.json": [listed("cli", "t", flattened)],
        "ARMTemplateForFactory.json": exported,
        "ARMTemplateParametersForFactory.json": {"parameters": {"scope": {"value": ACCOUNT}}},
    }
    for name, content in files.items():
        (root / name).write_text(json.dumps(content))
    loads.ingest_paths(root, workspace="git")

    states = [("arm", None), ("cli", True), ("git", None), ("rest", True)]
    assert loads.rows("select workspace_id, is_paused from triggers") == states
    assert loads.rows("select distinct kind, in_words from triggers") == [
        ("file_arrival", "when a file arrives in abfss://landing@lake.dfs.core.windows.net/in/")
    ]


def test_triggers_are_worded_and_their_faults_found(loads, tmp_path):
    window = trigger("TumblingWindowTrigger", None, frequency="Minute", interval="4")
    triggers = {
        "weekly": on_schedule("P", frequency="Week", schedule={"weekDays": ["Monday"], "hours": [5], "minutes": [0]}),
        "ended": on_schedule("p", interval=2, endTime="2021-01-01T00:00:00Z"),
        "no_z": on_schedule("p", startTime="2020-01-01T00:00:00"),
        "window": window | {"pipeline": {"pipelineReference": {"referenceName": "p"}}},
        "star": on_blob("p", "/landing/blobs/*/in"),
        "star_suffix": on_blob("p", blobPathEndsWith="*.csv"),
        "no_blobs": on_blob("p", "/landing/in/"),
        "nothing": on_blob(None),
        "gone": on_blob("deleted"),
    }
    loads.ingest_paths(git_folder(tmp_path / "git", triggers, {"p": [COPY]}))

    assert loads.rows("select in_words from triggers where trigger_name in ('weekly', 'ended', 'window')") == [
        ("every 2 days, until 2021-01-01 00:00 UTC",),
        ("every 4 minutes, for the window that has just closed",),
        ("every week on Monday at 05:00 (UTC)",),
    ]
    assert loads.verdicts("invalid-schedule") == {"ended": "failed"}
    assert set(loads.verdicts("invalid-trigger")) == {"no_z", "window", "no_blobs"}
    assert set(loads.verdicts("wildcard-in-path")) == {"star", "star_suffix"}
    assert loads.verdicts("missing-target") == {"nothing": "failed", "gone": "failed"}
    assert loads.verdicts("path-outside-location") == {}


def test_a_storage_trigger_is_a_candidate_only_if_all_its_work_is_on_databricks(loads, tmp_path):
    def calls(name):
        return {"type": "ExecutePipeline", "typeProperties": {"pipeline": {"referenceName": name}}}

    def switch(activity):
        loop = {"type": "ForEach", "typeProperties": {"activities": [activity]}}
        return {"type": "Switch", "typeProperties": {"cases": [{"value": "x", "activities": [loop]}]}}

    pipelines = {
        "nested": [switch(NOTEBOOK), COPY | {"state": "Inactive"}],
        "parent": [calls("nested"), calls("parent")],
        "by_api": [{"type": "WebActivity", "typeProperties": {"url": "https://adb.example/api/2.1/jobs/run-now"}}],
        "mixed": [NOTEBOOK, switch(COPY)],
        "mixed_parent": [NOTEBOOK, calls("mixed")],
        "unsure": [NOTEBOOK, calls("absent")],
    }
    triggers = {name: on_blob(name, blobPathEndsWith=".csv") for name in pipelines} | {"timed": on_schedule("nested")}
    loads.ingest_paths(git_folder(tmp_path / "git", triggers, pipelines))

    assert loads.verdicts("native-trigger-candidate") == {
        **dict.fromkeys(("nested", "parent", "by_api"), "failed"),
        "unsure": "unknown",
    }
    finding = loads.findings("native-trigger-candidate")["nested"]
    assert "abfss://landing@lake.dfs.core.windows.net/in/" in finding["fix"]
    assert 'ending in ".csv"' in finding["evidence"]


def test_the_501st_trigger_on_a_storage_account_breaks_the_limit_across_factories(loads):
    def listing(factory, size, scope):
        return [listed(factory, f"t{n}", on_blob(f"p{n}", scope=scope)) for n in range(size)]

    assert loads.ingest(listing("one", 500, ACCOUNT)).verdicts("limit-exceeded") == {}
    assert loads.ingest(listing("two", 1, ACCOUNT.upper())).verdicts("limit-exceeded") == {"lake": "failed"}


def test_a_git_folder_resumes_nothing_and_a_single_file_removes_nothing(loads, tmp_path):
    loads.ingest([listed("prod", name, on_blob(name, state="Stopped")) for name in "ab"])
    root = git_folder(tmp_path / "git", {"a": on_blob("a")}, {})
    assert (
        loads.ingest_paths(root / "trigger/0.json", workspace="prod").rows("select change from trigger_changes") == []
    )
    assert loads.ingest_paths(root, workspace="prod").rows("select job_id, change from trigger_changes") == [
        ("b", "removed")
    ]


def test_no_credential_is_stored(estate):
    secret = "dapi-correct-horse"
    properties = on_blob("orders_pipeline", blobPathEndsWith="[parameters('token')]")
    properties["pipelines"][0]["parameters"] = {"password": secret}
    exported = template(properties, token={"type": "secureString", "defaultValue": secret})
    web = {"type": "WebActivity", "typeProperties": {"url": f"https://example.com/?sig={secret}"}}
    exported["resources"] += [
        listed("arm", "arm/service", {"typeProperties": {"encryptedCredential": secret}}, "linkedServices"),
        listed("arm", "arm/orders_pipeline", {"activities": [web]}, "pipelines"),
    ]
    estate.file("ARMTemplateForFactory.json", exported)

    stored = estate.ingest().read_bytes()
    assert b"orders_pipeline" in stored
    assert secret.encode() not in stored


def test_a_damaged_trigger_is_refused_with_its_place(loads, tmp_path):
    root = git_folder(tmp_path / "git", {"t": on_schedule("p", interval="often")}, {})
    with pytest.raises(InputError, match=r"0.json, in the trigger 't': .*recurrence.interval"):
        loads.ingest_paths(root)
