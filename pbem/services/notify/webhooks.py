"""A player's own webhook: a line to Discord, Slack, ntfy or a program when a game waits."""

from datetime import datetime

from sqlalchemy import select

from pbem import i18n
from pbem.i18n import N_, _
from pbem.mail.addresses import Addresses
from pbem.mail.webhook import Failure, Resolver, Target, WebhookError
from pbem.services.accounts import players
from pbem.services.base import calendars, leases, limits, outbox, uptime
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Queue, Site, Transaction
from pbem.services.games import asks, clocks, views
from pbem.services.notify import by_mail, calls, payloads
from pbem.services.notify.calls import Outcome
from pbem.store.games import Ask
from pbem.store.mails import Call, MailKind
from pbem.store.players import Notify, Player, Style

# A webhook is removed at once if it is said to be gone, and otherwise after this many lost calls.
LOST_IN_A_ROW = 3

_FAILURES = {
    Failure.BAD_URL: N_("A webhook is an http or https address of at most 500 characters."),
    Failure.PRIVATE: N_("That address is in a private network, which this site does not call."),
    Failure.UNREACHABLE: N_("The webhook could not be reached, or took too long."),
}


class WebhookChannel:
    def tell(self, tx: Transaction, player: Player, ask: Ask, *, reminder: bool = False) -> None:
        if player.webhook_url:
            _order(tx, player, ask, calendars.after_quiet(player, tx.now))


def configure(player: Player, url: str, style: Style) -> None:
    """An empty `url` removes it. Where its name leads is checked at each call."""
    url = url.strip()
    try:
        if url:
            Target.parse(url)
    except WebhookError as error:
        raise RefusedError(_(_FAILURES[error.cause])) from None
    player.webhook_url, player.webhook_style = url or None, style


def test(tx: Transaction, player: Player) -> None:
    if not player.webhook_url:
        raise RefusedError(_("Please give the webhook's address first."))
    if not limits.WEBHOOK_TESTS.allows(tx, player.id):
        raise TooOftenError(_("That was too many tests. Please try again in an hour."))
    _order(tx, player, None, tx.now)


def latest_outcome(tx: Transaction, player: Player) -> str | None:
    own = select(Call).filter_by(player_id=player.id, push=None)
    made = own.where(Call.outcome.is_not(None) | Call.due_at.is_not(None))
    call = tx.db.scalar(made.order_by(Call.id.desc()).limit(1))
    if call is None or not player.webhook_url:
        return None
    if call.outcome is None:
        return _("A call is on its way. Reload this page to see how it went.")
    if not call.outcome.isdigit():
        return _(_FAILURES[Failure(call.outcome)])
    if call.outcome.startswith("2"):
        return _("The last call was delivered.")
    return _("The last call was answered with status %(status)s.", status=call.outcome)


def deliver(site: Site, call_id: int, resolver: Resolver) -> None:
    with site.writing() as tx:
        if (call := tx.db.get(Call, call_id)) is None:
            return
        url = call.player.webhook_url
        is_outdated = call.ask and not (call.ask.open and call.ask.seat.player is call.player)
        if url is None or call.player.blocked or is_outdated:
            call.due_at = None
            return
        with i18n.speaking(call.player.language):
            body, headers = _request(call, Addresses(site.settings))
    outcome = calls.post(site, resolver, Target.parse(url), body, headers)
    leases.record(site, lambda tx: _record(tx, call, url, outcome))


def _order(tx: Transaction, player: Player, ask: Ask | None, due_at: datetime) -> None:
    tx.db.add(Call(player=player, ask=ask, created_at=tx.now, due_at=due_at))
    tx.to_wake.add(Queue.WEBHOOK)


def _record(tx: Transaction, call: Call, url: str, outcome: Outcome) -> None:
    player = players.get(tx, call.player_id)
    players.lock(tx, player)
    if stored := tx.db.get(Call, call.id):
        if call.ask_id and outcome.text == Failure.UNREACHABLE.value and uptime.outage_since(tx):
            # We may be offline, and that must not cost anybody their webhook.
            stored.attempts, stored.due_at = call.attempts - 1, tx.now + calls.RETRIES[0]
            return
        stored.outcome, stored.due_at = outcome.text, outcome.next_try(call.attempts, tx.now)
        # Whoever tests it is looking at the outcome, and may be about to mend it.
        if call.ask_id and player.webhook_url == url and (outcome.gone or _is_lost(tx, player)):
            _remove(tx, player, Target.parse(url).host)


def _is_lost(tx: Transaction, player: Player) -> bool:
    done = select(Call.outcome).filter_by(player_id=player.id, push=None, due_at=None)
    latest = done.where(Call.outcome.is_not(None)).order_by(Call.id.desc()).limit(LOST_IN_A_ROW)
    return sum(not str(each).startswith("2") for each in tx.db.scalars(latest)) == LOST_IN_A_ROW


def _remove(tx: Transaction, player: Player, host: str) -> None:
    """If it was all that told them of their turns, mail does so now, and the clocks wait for it."""
    player.webhook_url = None
    mail_on = player.notify is Notify.NEVER and not (player.mail_stop or player.program)
    outbox.post(tx, MailKind.TROUBLE, player, what="webhook", host=host, mail_on=mail_on)
    if mail_on:
        player.notify = Notify.AT_ONCE
        for ask in asks.locked_for(tx, player):
            clocks.stop(ask)
            by_mail.send_now(tx, ask)


def _request(call: Call, links: Addresses) -> tuple[bytes, dict[str, str]]:
    """Others may read the channel, so the link needs a sign-in and holds no token."""
    text, url = _("This is a test. Your webhook works."), links.page("/")
    facts: dict[str, object] = {"event": "test"}
    if ask := call.ask:
        game = views.of(ask.seat.game)
        text = _("“%(title)s” waits for you.", title=i18n.isolated(game.title))
        url = f"{links.game(game.id)}/move"
        kind = "clear" if ask.clearing else "turn"
        facts = {"event": kind, "game": game.id, "decision": ask.decision, "title": game.title}
    return payloads.request(call.player.webhook_style, text, url, facts)
