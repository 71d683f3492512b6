import pytest

from glue_account import Loads


@pytest.fixture
def loads(tmp_path):
    with Loads(tmp_path) as loads:
        yield loads
