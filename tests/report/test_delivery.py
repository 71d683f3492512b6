import email
import json
import socketserver
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from estate import file_arrival

pytest.importorskip("apprise")
SECRET = "s3cret-token"


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class Mailbox(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.received.append(email.message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n"))))
            self.wfile.write(b"250 ok\r\n")


@contextmanager
def serving(handler):
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        server.received, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def warehouse(estate, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    estate.job([file_arrival(wait=30)], name="<!channel> [a](b)")
    estate.ingest()
    return estate


def test_a_failed_delivery_is_an_error_that_loses_no_finding_and_shows_no_url(warehouse, command, monkeypatch):
    with serving(Webhook) as server:
        monkeypatch.setenv("HOOK", f"json://127.0.0.1:{server.server_port}/{SECRET}")
        warehouse.settings('[delivery]\nurls = ["${HOOK}"]')
        command("audit")
        assert server.received == []
        server.status = 500
        status, out, err = command("audit", "--new", "--send")
        assert (status, "wait-too-short" in out, "delivery.urls[0] (JSON)" in err) == (2, True, True)
        assert SECRET not in out + err
        server.status = 200
        assert [command("audit", "--new", "--send")[0] for _ in range(2)] == [1, 0]
    _, delivered, repeated = (each["message"] for each in server.received)
    assert "<!channel>" not in delivered
    assert "](b)" not in delivered
    assert "<!channel> [a](b)" in delivered.replace("\u2060", "")
    assert "wait-too-short" not in repeated


def test_mail_carries_the_html_report(warehouse, command):
    with serving(Mailbox) as server:
        url = f"mailto://127.0.0.1:{server.server_port}?from=audit@example.com&to=team@example.com"
        warehouse.settings(f'[delivery]\nurls = ["{url}"]')
        assert command("audit", "--send")[0] == 1
    [mail] = server.received
    [attachment] = (part for part in mail.walk() if part.get_filename() == "trigger-audit.html")
    assert b"&lt;!channel&gt;" in attachment.get_payload(decode=True)


def test_a_destination_that_cannot_work_is_refused_before_the_report(warehouse, command):
    for urls, cause in (("", "nowhere to send"), ('"${NO_SUCH}"', "NO_SUCH"), (f'"nonsense://{SECRET}"', "urls[0]")):
        warehouse.settings(f"[delivery]\nurls = [{urls}]")
        status, out, err = command("audit", "--send")
        assert (status, out, cause in err, SECRET in err) == (2, "", True, False)
