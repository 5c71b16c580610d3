import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness.positions import position
from pbem.mail import webhook
from pbem.mail.webhook import Failure, WebhookError
from pbem.services.notify import call_queue, calls

TITLE = "@everyone <!channel> <@1>"


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.calls.append((self.path, self.headers, body))
        with suppress(OSError):
            while self.server.drips and not self.server.done.wait(0.02):
                self.wfile.write(b"H")
            self.send_response(self.server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def receiver(world):
    world.with_settings(private_webhooks=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.calls, server.status, server.drips, server.done = [], 204, False, threading.Event()
        server.url = f"http://hooks.example.org:{server.server_port}/in?key=1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.done.set()
        server.shutdown()


def call(world):
    while call_queue.call_next(world.site, lambda _host: ["127.0.0.1"]):
        pass


def try_out(world, url):
    anna = world.browser("anna")
    anna.press("/settings", "Save and test", url=url, style="json")
    call(world)
    return anna.get("/settings").text


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.1.2.3",
        "192.168.0.9",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fe80::1%lo",
        "fd00::1",
        "fec0::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
    ],
)
def test_the_guard_refuses_a_name_with_any_address_that_is_not_public(address):
    with pytest.raises(WebhookError) as refused:
        webhook.permitted_addresses(
            "x", lambda _host: ["93.184.216.34", address], allow_private=False
        )
    assert refused.value.cause is Failure.PRIVATE


def test_the_guard_lets_public_addresses_pass():
    public = ["93.184.216.34", "2606:2800:220:1::1"]
    assert webhook.permitted_addresses("x", lambda _host: public, allow_private=False) == public


def test_a_local_address_is_called_only_if_the_operator_allows_it(world, receiver):
    assert "was delivered" in try_out(world, receiver.url)
    path, headers, body = receiver.calls.pop()
    assert (path, json.loads(body)["event"]) == ("/in?key=1", "test")
    assert headers["Host"] == f"hooks.example.org:{receiver.server_port}"
    world.with_settings(private_webhooks=False)
    assert "in a private network" in try_out(world, receiver.url)
    assert receiver.calls == []


@pytest.mark.parametrize(
    "url", ["ftp://example.org", "https://", "http://a b", "http://x:y", "http://x/" + "y" * 500]
)
def test_a_bad_address_is_refused(world, url):
    assert (
        world.browser("anna").submit("/settings/webhook", url=url, style="json").status_code == 422
    )


@pytest.mark.parametrize("style", ["discord", "slack", "ntfy", "json"])
def test_a_turn_is_announced_without_token_and_a_title_cannot_ping(world, receiver, style):
    world.player("anna", webhook_url=receiver.url, webhook_style=style)
    world.start("anna", "ben", title=TITLE, position=position())
    call(world)
    ((_path, headers, body),) = receiver.calls
    assert "http://localhost/games/1/move" in f"{body}{headers}" and "/m/" not in f"{body}{headers}"
    if style == "discord":
        assert json.loads(body)["allowed_mentions"] == {"parse": []}
    if style == "slack":
        assert "<" not in body and "@everyone" not in json.loads(body)["text"]
    assert world.last("anna").kind == "turn"


def test_a_redirect_is_not_followed(world, receiver):
    receiver.status = 307
    assert "status 307" in try_out(world, receiver.url)
    world.wait(days=1)
    call(world)
    assert len(receiver.calls) == 1


def test_a_failing_receiver_is_tried_a_few_more_times(world, receiver):
    receiver.status = 503
    try_out(world, receiver.url)
    for _ in range(10):
        world.wait(hours=3)
        call(world)
    assert len(receiver.calls) == 1 + len(calls.RETRIES)


def test_a_receiver_that_drips_its_answer_is_cut_off(world, receiver, monkeypatch):
    monkeypatch.setattr(webhook, "TIME_LIMIT", 0.3)
    receiver.drips = True
    assert "took too long" in try_out(world, receiver.url)


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        ("discord", "“\u2068\\*\\*שלום\\*\\* \\[a\\]\\(b\\)\u2069” waits for you."),
        ("slack", '"mrkdwn": false'),
        ("ntfy", "Markdown: no"),
    ],
)
def test_a_title_is_no_markup_and_reorders_no_line(world, receiver, style, expected):
    world.player("anna", webhook_url=receiver.url, webhook_style=style)
    world.start("anna", "ben", title="**שלום** [a](b)", position=position())
    call(world)
    ((_path, headers, body),) = receiver.calls
    assert expected in (json.loads(body)["content"] if style == "discord" else f"{headers}{body}")


@pytest.mark.parametrize(("status", "calls"), [(404, 1), (410, 1), (401, 3)])
def test_a_deleted_webhook_is_removed_and_mail_takes_its_place(world, receiver, status, calls):
    receiver.status = status
    world.player("anna", webhook_url=receiver.url, notify="never")
    for _ in range(4):
        world.start("anna", "bot:easy", position=position())
        call(world)
    assert len(receiver.calls) == calls
    mails = [mail for mail in world.work() if mail.kind != "start"]
    assert sorted(mail.kind for mail in mails) == ["trouble"] + ["turn"] * 4
    told = world.last("anna", "trouble")
    assert "hooks.example.org" in told.words and "key=1" not in told.words
