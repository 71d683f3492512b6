import pytest

import triggerscope


@pytest.fixture
def stored(estate):
    """Answers a query from the estate's warehouse file, for tests about several loads."""

    def rows(sql):
        with triggerscope.open(estate.db).session() as session:
            return session.run_user_query(sql, {}).fetchall()

    return rows
