"""Prometheus metrics, for whoever has the operator's token."""

import hmac
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from flask import Blueprint, Response, abort, request
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from pbem.services.base.site import Queue, Site
from pbem.services.operating import figures, problems
from pbem.web import context

blueprint = Blueprint("metrics", __name__)

_TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


@blueprint.get("/metrics")
def metrics() -> Response:
    site = context.site()
    if site.settings.metrics_token is None:
        abort(404)
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    token = site.settings.metrics_token.get_secret_value()
    if not (hmac.compare_digest(given.encode(), token.encode()) and scheme.lower() == "bearer"):
        challenge = {"WWW-Authenticate": "Bearer"}
        return Response("This needs PBEM_METRICS_TOKEN.\n", 401, challenge, "text/plain")
    return Response(generate_latest(Gauges(site)), content_type=_TEXT_FORMAT)


@dataclass(frozen=True)
class Gauges(Collector):
    site: Site

    def collect(self) -> Iterator[GaugeMetricFamily]:
        with self.site.reading() as tx:
            found = figures.collect(tx)
        plain = {
            "oldest_unsent_mail_seconds": (
                found.queues[Queue.MAIL].oldest_seconds,
                "How long ago the oldest unsent mail should have gone out.",
            ),
            "problems": (
                len(problems.find(found, self.site.settings)),
                "Problems that `pbem status` names.",
            ),
            "players": (found.players, "Members."),
            "blocked": (found.blocked, "Blocked addresses."),
            "failing_mail": (found.failing_mail, "Outgoing mail that is being tried again."),
            "failed_mail": (found.failed_mail, "Outgoing mail that was given up."),
            "failed_incoming_mail": (found.failed_incoming_mail, "Incoming mail given up."),
            "unreachable_players": (found.unreachable_players, "Whose games wait for mail."),
            "mails_sent_today": (found.sent_today, "In the last 24 hours."),
            "timers_age_seconds": (_age(found.timers_age_seconds), "Since the timers last ran."),
            "database_bytes": (found.database_bytes, "The size of the database."),
        }
        if self.site.settings.imap_url:
            plain["imap_age_seconds"] = _age(found.imap_age_seconds), "Since IMAP was last read."
        for name, (value, meaning) in plain.items():
            yield GaugeMetricFamily(f"pbem_{name}", meaning, value)
        due = {queue: each.due for queue, each in found.queues.items()}
        waits = {queue: each.oldest_seconds for queue, each in found.queues.items()}
        yield _labelled("games", "Games.", "phase", found.games.items())
        yield _labelled("queue_due", "Work that should have been done.", "queue", due.items())
        yield _labelled("queue_oldest_seconds", "Its longest wait.", "queue", waits.items())


def _labelled(
    name: str, meaning: str, label: str, values: Iterable[tuple[str, int]]
) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"pbem_{name}", meaning, labels=[label])
    for key, value in values:
        family.add_metric([str(key)], value)
    return family


def _age(seconds: int | None) -> float:
    """What has never happened must set off the same alert as what is long overdue."""
    return math.inf if seconds is None else seconds
