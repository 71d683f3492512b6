import re

import duckdb
import pytest

from dialect_cases import SHAPES, TYPED_ONLY, cases, load_table, on_duckdb, query, recorded, spark_answers
from triggerscope.dialect.functions import HANDLERS
from triggerscope.errors import InputError

KINDS = (*SHAPES, "queries")
CASES = [(kind, case) for kind in KINDS for case in cases(kind)]
# Each shares its translation with a function that Spark has, or is tested for something other than its value.
NOT_COMPARABLE = {"[]", "iff", "getdate", "xxhash64"}


@pytest.mark.parametrize(("kind", "case"), CASES)
def test_duckdb_gives_the_answer_recorded_from_spark(kind, case):
    assert on_duckdb(query(kind, case)) == recorded()[case]


@pytest.mark.parametrize(("kind", "case"), [each for each in CASES if not each[1].endswith(TYPED_ONLY)])
def test_the_answer_is_the_same_without_column_types(kind, case):
    assert on_duckdb(query(kind, case), is_typed=False) == recorded()[case]


@pytest.mark.parametrize("case", cases("errors"))
def test_what_spark_rejects_gets_no_answer(case):
    with pytest.raises((InputError, duckdb.InvalidInputException, duckdb.ConversionException)):
        on_duckdb(query("scalars", case))


def test_every_allowed_function_has_a_case():
    called = {name.lower() for _, case in CASES for name in re.findall(r"(\w+)\(", case)}
    assert set(HANDLERS) - called == NOT_COMPARABLE


@pytest.mark.spark
@pytest.mark.parametrize("kind", KINDS)
def test_spark_still_gives_the_recorded_answers(spark, kind):
    assert spark_answers(spark, kind) == {case: recorded()[case] for case in cases(kind)}


@pytest.mark.spark
@pytest.mark.parametrize("case", cases("errors"))
def test_spark_rejects_the_error_cases(spark, case):
    load_table(spark)
    with pytest.raises(Exception, match=r"DIVIDE_BY_ZERO|REMAINDER_BY_ZERO|INVALID_ARRAY_INDEX|CAST_"):
        spark.sql(query("scalars", case)).collect()
