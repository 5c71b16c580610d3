"""Tells the operator what `pbem status` would, without being asked.

It goes past the outbox and the broker, since they may be the trouble.
"""

import logging
import re
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from sqlalchemy import delete
from sqlalchemy.exc import DBAPIError

from pbem.mail import webhook
from pbem.mail.addresses import MailedAddresses
from pbem.mail.smtp import NotSentError
from pbem.services.base import limits
from pbem.services.base.site import Site
from pbem.services.mailroom import delivery, resuming
from pbem.services.notify import payloads
from pbem.services.operating import failures, figures, health, problems
from pbem.settings import NAME, Settings
from pbem.store import locks
from pbem.store.database import cause
from pbem.store.players import Style, Tally

logger = logging.getLogger(__name__)

LOOK_SECONDS = 60
# Most trouble passes sooner by itself.
PATIENCE = timedelta(minutes=5)
# Between two looks, it means that the machine was asleep.
_ASLEEP = 3 * PATIENCE

_TOLD = limits.Limit("alerts", 1, limits.DAY)
_STYLES = {
    r"(.*\.)?discord(app)?\.com": Style.DISCORD,
    r"hooks\.slack\.com": Style.SLACK,
    r"ntfy\..*": Style.NTFY,
}
_MOST_EXAMPLES = 3
_LONGEST_LINE = 1500  # Discord takes 2000 characters.


class Watch:
    """Each process that sends has one. Of several, the first to see a problem tells of it."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._tell_at: dict[str, datetime] = {}
        self._looked_at = site.clock()
        self._was_offline = False

    def look(self) -> None:
        site = self._site
        if not (address(site.settings) or site.settings.operator_webhook):
            return
        now, (found, examples) = site.clock(), _problems(site)
        self._tell_at = {topic: self._tell_at.get(topic, now + PATIENCE) for topic in found}
        if self._is_just_back(now):
            self._tell_at = {topic: max(at, now + PATIENCE) for topic, at in self._tell_at.items()}
        due = [topic for topic, at in self._tell_at.items() if at <= now]
        if not (due and (untold := _claim(site, due))):
            return
        told = not all(tell(site, [*found.values(), *examples]).values())
        self._tell_at |= dict.fromkeys(untold, now + (_TOLD.period if told else PATIENCE))
        if not told:
            _release(site, untold)

    def _is_just_back(self, now: datetime) -> bool:
        """What a night asleep or offline has piled up then gets its time to pass by itself."""
        has_slept, self._looked_at = now - self._looked_at > _ASLEEP, now
        was_offline = self._was_offline
        if any(at <= now + PATIENCE for at in self._tell_at.values()):
            self._was_offline = not resuming.server_answers(self._site.settings)
        return has_slept or (was_offline and not self._was_offline)


def address(settings: Settings) -> str | None:
    """A site that reads a mailbox writes to its owner, unless it is given somebody else."""
    own = settings.sender_address if settings.imap_url else None
    return (settings.operator_mail or own) if settings.smtp_url else None


def tell(site: Site, lines: list[str]) -> dict[str, str | None]:
    """For each way that is set, why it failed."""
    outcome: dict[str, str | None] = {}
    settings = site.settings
    if to := address(settings):
        outcome[to] = _mail(site, to, "\n\n".join(lines))
    if settings.operator_webhook:
        outcome["PBEM_OPERATOR_WEBHOOK"] = _call(settings, lines)
    for way, trouble in outcome.items():
        if trouble:
            logger.warning("The operator was not told at %s: %s.", way, trouble)
    return outcome


def _problems(site: Site) -> tuple[dict[str, str], list[str]]:
    try:
        health.try_writing(site)
        with site.reading() as tx:
            listed = islice(failures.listed(tx), _MOST_EXAMPLES)
            examples = [f"{each.address}: {each.reason}" for each in listed]
            return problems.find(figures.collect(tx), site.settings), examples
    except DBAPIError as error:
        return {"database": f"The database cannot be written ({cause(error)})."}, []


def _claim(site: Site, topics: list[str]) -> list[str]:
    """Without the database, each process speaks for itself."""
    with suppress(DBAPIError), site.writing() as tx:
        locks.take(tx.db.connection(), locks.Lock.ALERTS)
        return [topic for topic in topics if _TOLD.allows(tx, topic)]
    return topics


def _release(site: Site, topics: Collection[str]) -> None:
    with suppress(DBAPIError), site.writing() as tx:
        tx.db.execute(delete(Tally).where(Tally.subject.in_(f"{_TOLD.name}:{t}" for t in topics)))


def _mail(site: Site, to: str, text: str) -> str | None:
    home = MailedAddresses(site.settings).page("") or site.settings.sender_address
    where = f"This is {NAME} at {home}. `pbem status` shows how it stands now."
    try:
        delivery.send_note(site, to, "alert", f"{NAME} needs its operator", f"{text}\n\n{where}")
    except NotSentError as error:
        return str(error)
    return None


def _call(settings: Settings, lines: list[str]) -> str | None:
    assert settings.operator_webhook
    try:
        target = webhook.Target.parse(settings.operator_webhook.get_secret_value())
        style = next((s for host, s in _STYLES.items() if re.fullmatch(host, target.host)), None)
        text, facts = "\n".join(lines)[:_LONGEST_LINE], {"event": "trouble"}
        request = payloads.request(style or Style.JSON, text, settings.base_url, facts)
        # The operator's own, so it may lie in their network.
        addresses = webhook.permitted_addresses(target.host, webhook.resolve, allow_private=True)
        status = webhook.post(target, addresses, *request)
    except webhook.WebhookError as error:
        return str(error)
    return None if status // 100 == 2 else f"it answered {status}"
