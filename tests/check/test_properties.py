import copy
import json
import os
from contextlib import suppress

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from triggerscope.check import Options, read_inputs, tree
from triggerscope.check.deploy import Deployed
from triggerscope.check.merging import merged
from triggerscope.check.references import matches
from triggerscope.errors import InputError
from triggerscope.report import Location

examples = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "60")))

HERE = Location("file", 1)
WORDS = st.sampled_from(["a", "b", "c"])
MAPS = st.recursive(
    st.fixed_dictionaries({}, optional={"text": WORDS, "list": st.lists(WORDS, max_size=3)}),
    lambda inner: st.builds(lambda one, rest: one | rest, inner, st.dictionaries(WORDS, inner, max_size=2)),
    max_leaves=6,
)
TEXT = st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), max_size=6).filter(lambda text: text != "<<")
DOCUMENTS = st.recursive(TEXT | st.none(), lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=10)

SOUND = {
    "bundle": {"name": "shop"},
    "workspace": {"host": "https://example.com"},
    "variables": {"a": {"default": "main"}, "b": {"default": {"periodic": {"interval": 1, "unit": "DAYS"}}}},
    "presets": {"name_prefix": "x", "tags": {"team": "a"}, "jobs_max_concurrent_runs": 2},
    "run_as": {"user_name": "deployer"},
    "targets": {
        "dev": {
            "mode": "development",
            "variables": {"a": "dev"},
            "resources": {"jobs": {"one": {"triggers": ["${var.b}"], "tasks": [{"task_key": "t"}]}}},
        }
    },
    "resources": {
        "jobs": {
            "one": {
                "name": "one",
                "queue": {"enabled": True},
                "parameters": [{"name": "p"}],
                "tasks": [{"task_key": "t", "notebook_task": {"notebook_path": "./a.py"}}],
                "triggers": [
                    {"table_update": {"table_names": ["${var.a}.b.c"]}, "overrides": {"job_parameters": {"p": "1"}}},
                    {"job_completion": {"jobs": [{"job_id": "1"}]}, "sql_condition": {"file": {"path": "q"}}},
                    {"model": {"aliases": ["a"], "condition": "MODEL_ALIAS_SET"}},
                ],
            },
            "two": {"schedule": {"quartz_cron_expression": "0 0 6 * * ?"}, "trigger": {"file_arrival": {"url": "/a"}}},
            "three": {"continuous": {}, "triggers": [{"periodic": {"interval": 2}}], "tags": {"a": "b"}},
        }
    },
}
ODDITIES = st.sampled_from(
    [
        *(None, "", "text", 0, -1, 1e99, "null", [], {}, [None], [[]], {"a": {}}, ["text"], "${", "${.}"),
        *("${var.a}", "${var.b}", "${var.none}", "a${var.b}", "${var.b.periodic[0]}", "${resources.jobs.two}"),
    ]
)


def located(value):
    if isinstance(value, dict):
        return tree.Map((key, located(each), HERE) for key, each in value.items())
    return tree.Seq((located(each), HERE) for each in value) if isinstance(value, list) else value


def slots(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [slot for key in keys for slot in [(value, key), *slots(value[key])]]


@examples
@given(MAPS, MAPS, MAPS)
def test_merging_is_associative_and_changes_neither_side(a, b, c):
    one, two, three = map(located, (a, b, c))
    assert merged(merged(one, two), three) == merged(one, merged(two, three))
    assert merged(one, tree.Map()) == merged(tree.Map(), one) == a
    assert (two, three) == (b, c)


@examples
@given(MAPS, MAPS)
def test_merging_joins_lists_and_takes_the_later_text(a, b):
    result = merged(located(a), located(b))
    assert result.keys() == result.places.keys() == a.keys() | b.keys()
    assert result.get("list", []) == a.get("list", []) + b.get("list", [])
    assert result.get("text") == b.get("text", a.get("text"))


@examples
@given(document=DOCUMENTS)
def test_yaml_and_json_are_read_as_their_libraries_wrote_them(write, document):
    as_yaml = write("a.yml", "")
    as_yaml.write_bytes(yaml.safe_dump([document, document], encoding="utf-8"))
    assert tree.load(as_yaml) == tree.load(write("a.json", [document, document])) == [[document, document]]


@examples
@given(st.lists(st.tuples(WORDS, st.text("abc", max_size=3)), min_size=1, max_size=4))
def test_a_name_matches_the_template_that_it_came_from(parts):
    template = "".join(f"{text}${{var.x}}" for text, _ in parts) + "!"
    name = "".join(text + value for text, value in parts)
    assert matches(template, name + "!")
    assert not matches(template, name)


@examples
@given(data=st.data())
def test_a_damaged_bundle_is_read_or_refused_and_never_crashes(write, data):
    bundle = copy.deepcopy(SOUND)
    for _ in range(data.draw(st.integers(1, 3))):
        places = slots(bundle)
        parent, key = places[data.draw(st.integers(0, 10_000)) % len(places)]
        parent[key] = copy.deepcopy(data.draw(ODDITIES))
    with suppress(InputError):
        inputs = read_inputs([write("databricks.yml", json.dumps(bundle))], Options())
        for job in Deployed(None).plan(inputs.jobs, None):
            assert job.columns["trigger_count"] is None or len(job.columns["triggers"]) <= job.columns["trigger_count"]
