import csv
import io
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from estate import at
from triggerscope.console.output import as_json
from triggerscope.console.result import BATCH_ROWS, distinct, prepare

EVERY_TYPE = """
select '1234567890123456' as id, timestamp '2026-01-02 03:04:05.25+02:00' as instant, date '2026-01-02' as day,
    cast(100.5 as decimal(38, 18)) as amount, -0.05 as small, double('nan') as nan, interval 26 hours as span,
    map('k', array(named_struct('at', timestamp '2026-01-02', 'n', null))) as nested, true as flag, null as nothing
"""
NESTED = {"k": [{"at": "2026-01-02T00:00:00Z", "n": None}]}


def test_json_keeps_ids_as_text_instants_in_utc_and_nested_values_whole(objects):
    assert objects(EVERY_TYPE) == [
        {"id": "1234567890123456", "instant": "2026-01-02T01:04:05.25Z", "day": "2026-01-02", "amount": 100.5}
        | {"small": -0.05, "nan": "NaN", "span": "26:00:00", "nested": NESTED, "flag": True, "nothing": None}
    ]


def test_csv_spells_values_as_json_does(sql):
    [row] = csv.DictReader(io.StringIO(sql(EVERY_TYPE, "--format", "csv")[1]))
    assert json.loads(row.pop("nested")) == NESTED
    assert (
        ",".join(row.values()) == "1234567890123456,2026-01-02T01:04:05.25Z,2026-01-02,100.5,-0.05,nan,26:00:00,true,"
    )


def test_a_table_lines_up_numbers_and_wide_characters(sql):
    _, out, _ = sql("select * from values ('注文', 1000, true), (null, 5, false) as t(name, n, ok)")
    assert out.splitlines() == ["name     n  ok", "----  ----  -----", "注文  1000  true", "null     5  false"]


@pytest.mark.parametrize(("format", "expected"), [("table", "a\n-\n"), ("json", "[]\n"), ("csv", "a\n")])
def test_no_rows_is_still_a_result(sql, format, expected):
    assert sql("select 1 as a where false", "--format", format)[:2] == (0, expected)


@pytest.mark.parametrize(("format", "header_lines"), [("table", 2), ("csv", 1)])
def test_rows_keep_their_order_from_batch_to_batch(sql, format, header_lines):
    _, out, _ = sql(f"select id from range({3 * BATCH_ROWS + 1}) order by id desc", "--format", format)
    assert list(map(int, out.splitlines()[header_lines:])) == list(range(3 * BATCH_ROWS, -1, -1))


def test_an_endless_result_streams_until_its_reader_leaves(samples):
    arguments = ["sql", "select id from range(1000000000000)", "--format", "json", "--db", samples.path]
    with subprocess.Popen([sys.executable, "-m", "triggerscope", *arguments], stdout=subprocess.PIPE) as process:
        lines = [process.stdout.readline() for _ in range(2 * BATCH_ROWS)]
        process.stdout.close()
    assert all(line.startswith(b'{"id":') and line.endswith(b"},\n") for line in lines[1:])
    assert process.returncode == 0


def test_a_name_is_neither_a_formula_nor_a_terminal_code(estate, command):
    estate.job(name="=cmd()\x1b[2J\nnext").run(at(0))
    query = ("sql", "select name as `@name` from jobs", "--db", estate.ingest())
    assert command(*query)[1].splitlines()[2:] == [r"=cmd()\x1b[2J\nnext"]
    assert command(*query, "--format", "csv")[1].startswith("'@name\n\"'=cmd()")
    status, _, err = command("sql", "select * from system.billing.usage")
    assert (status, "triggerscope export-sql usage" in err) == (2, True)


def test_any_text_survives_as_a_value_a_key_and_a_field(samples):
    with samples.session() as session:

        @settings(max_examples=25)
        @given(st.text(st.sampled_from("\"'\\\n\0{}é ")) | st.text())
        def check(text):
            result = prepare(session, "select :t as a, map(:t, array(struct(:t as b))) as m", {"t": text})
            assert json.loads("".join(as_json(result))) == [{"a": text, "m": {text: [{"b": text}]}}]

        check()


@given(st.lists(st.sampled_from(["a", "a_2", "a_3", "b"])))
def test_columns_get_distinct_names_and_the_first_of_each_keeps_its_own(names):
    renamed = distinct(names)
    assert len(set(renamed)) == len(names)
    assert all(renamed[names.index(name)] == name for name in names)


def test_a_file_takes_parameters_for_values_and_names(objects, tmp_path):
    path = tmp_path / "query.sql"
    path.write_text(
        "\ufeff-- saved on Windows\r\nselect :text as text from identifier(:catalog || '.lakeflow.jobs') limit :n;",
        encoding="utf-8",
    )
    params = ("--param", "text=[1]=' or", "--param", "catalog=system", "--param", "n=2")
    assert objects("--file", path, *params) == [{"text": "[1]=' or"}] * 2


def test_every_table_that_is_shown_can_be_described_and_read(samples, objects):
    names = [table["name"] for table in objects("SHOW TABLES;")]
    assert {"due_runs", "system.lakeflow.jobs"} <= set(names)
    with samples.session() as session:
        for name in names:
            columns = json.loads("".join(as_json(prepare(session, f"describe {name}", {}))))
            rows = json.loads("".join(as_json(prepare(session, f"select * from {name} limit 50", {}))))
            assert all(list(row) == [column["name"] for column in columns] for row in rows)
            assert "." in name or all(column["about"] for column in columns)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either a query or --file"),
        (["--file", "absent.sql"], "absent.sql: No such file"),
        (["select :a", "--param", "a"], "NAME=VALUE"),
        (["select :a", "--param", "a=1", "--param", "a=2"], "two values"),
        (["select :a"], "no value was given for the parameter :a"),
        (["select nmae from jobs"], "line 1, column 8: there is no column nmae here. Did you mean name?"),
        (["describe run"], "did you mean runs"),
        (["delete from runs"], "read-only"),
        (["select 1 / (id - 100000) from range(100001)", "--format", "csv"], "Division by zero"),
    ],
)
def test_unusable_input_is_explained(sql, arguments, message):
    status, _, err = sql(*arguments)
    assert (status, message in err) == (2, True)
