import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from browser import running
from estate import cron
from triggerscope.dashboard import server
from triggerscope.warehouse import Warehouse


@pytest.mark.parametrize("name", ["dashboard", "demo"])
def test_a_busy_port_is_a_clear_error(command, name):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert command(name, "--port", port) == (
            2,
            "",
            f"error: port {port} is in use by another program; choose another with --port\n",
        )


def test_the_demo_keeps_away_from_the_users_warehouse_and_settings(estate, command, monkeypatch):
    monkeypatch.setattr("triggerscope.dashboard.demo.user_cache_path", lambda name: estate.folder / "cache")
    estate.settings("not even toml")
    status, out, err = command("demo", "--no-dashboard")
    assert (status, estate.db.exists()) == (0, False)
    assert "error" in out
    assert f"simulated. Its warehouse is {estate.folder / 'cache'}" in err


def test_a_page_opens_under_a_host_name_only_if_it_was_given(estate):
    def handshake(url, host):
        headers = {
            "Host": host,
            "Origin": f"https://{host}",
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "A" * 22 + "==",
        }
        with closing(HTTPConnection(url.removeprefix("http://"), timeout=60)) as connection:
            connection.request("GET", "/_stcore/stream", headers=headers)
            return connection.getresponse().status

    with running("dashboard", "--db", estate.db, "--host-name", "triggers.example.com") as (_, url):
        assert [handshake(url, host) for host in ("triggers.example.com", "other.example.com")] == [101, 403]


def test_a_stale_warehouse_is_brought_up_to_date_before_it_is_served(estate):
    estate.job([cron()])
    db = estate.ingest()
    estate.settings("[thresholds]\nwindow_days = 7")
    server.bring_up_to_date(server.Served(db), lambda step: None)
    with Warehouse(db).session() as session:
        assert session.builder.stale() == []
