"""Gathers what an ordered mail has to say, from the state of things when it goes out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape

from pbem import i18n
from pbem.engine import game as rules
from pbem.engine import notation
from pbem.engine.state import Phase
from pbem.mail import letter, message
from pbem.mail.addresses import Addresses
from pbem.records.fingerprint import fingerprint
from pbem.render.pictures import diagram, png
from pbem.render.pictures.scene import Scene
from pbem.render.sentences import narration
from pbem.search import holding
from pbem.services.accounts import confirmations
from pbem.services.base import calendars
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import asks, clocks, log, lookup, offers, remarks, views
from pbem.services.lobby import invitations
from pbem.services.notify import subscriptions, unreachable
from pbem.services.play import alarms, proposals
from pbem.store.mails import MailKind, Outgoing
from pbem.store.players import Intent

# Gmail clips long mail, so the HTML is kept under 40 KB however much has happened.
_MOST_STORY_LINES = 20
_TALK_BYTES = 10_000
_ROW_BYTES = 350


class NeedlessError(Exception):
    """The mail is outdated or unwanted. The message names the reason."""


@dataclass(slots=True)
class Draft:
    token: str
    """What a reply carries. A mail that asks nothing has only its own key, which plays nothing."""
    context: dict[str, object] = field(default_factory=dict)
    scene: Scene | None = None
    heard: int | None = None
    """The last remark that it brings."""


def parcel(tx: Transaction, mail: Outgoing) -> tuple[message.Parcel, int | None]:
    """The mail, and the last remark in it."""
    if objection := subscriptions.objection(mail):
        raise NeedlessError(objection)
    settings, player = tx.site.settings, mail.player
    links = Addresses(settings)
    invites = mail.kind is MailKind.INVITATION
    unsubscribe = links.unsubscribe(player.unsubscribe_token, invitations=invites)
    with i18n.speaking(player.language):
        token = mail.ask.token if mail.ask else mail.details.get("token", mail.key)
        draft = Draft(token, {**mail.details, "game": None, "asked": False, "talk": []})
        if mail.game:
            game = views.of(mail.game)
            draft.context.update(game=game, me=game.seat_of(player.id))
        for add in _CONTENTS[mail.kind]:
            add(tx, mail, draft)
        draft.context.update(
            player=player,
            now=tx.now,
            in_words=lambda moment: calendars.in_words(moment, calendars.zone_of(player)),
            pace=clocks.pace,
            links=links,
            token=draft.token,
            key=mail.key,
            unsubscribe=unsubscribe,
            mail_only=settings.mail_only,
            diagram=draft.scene and diagram.diagram(draft.scene),
        )
        picture = png.draw(draft.scene) if draft.scene else None
        written = letter.write(mail.kind, draft.context, picture)
    envelope = message.Envelope(
        to=player.address,
        key=mail.key,
        token=mail.details.get("reply_token", draft.token),
        number=mail.id,
        date=tx.now,
        unsubscribe=unsubscribe,
        thread=mail.thread,
        headers=_headers(mail),
    )
    return message.pack(written, envelope, settings), draft.heard


def _headers(mail: Outgoing) -> dict[str, str]:
    headers = {"X-PBEM-Kind": mail.kind.value, "Content-Language": mail.player.language}
    if mail.game:
        latest = mail.game.state.decision if mail.game.state else 0
        headers["X-PBEM-Game"] = str(mail.game.id)
        headers["X-PBEM-Decision"] = str(mail.ask.decision if mail.ask else latest)
    return headers


def _still_asked(_tx: Transaction, mail: Outgoing, _draft: Draft) -> None:
    if not (mail.ask and mail.ask.open) or mail.ask.seat.computer:
        raise NeedlessError("already decided")


def _decision(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    if mail.ask and mail.ask.open:
        state = mail.ask.seat.game.state
        on_pot = state is not None and holding.on_needed_pot(state.position, mail.ask.seat.number)
        listed = offers.listed(mail.ask, views.table(mail.ask.seat.game))
        draft.context.update(
            asked=True, offers=listed, orders=mail.ask.seat.orders, on_needed_pot=on_pot
        )
        draft.context["deadline"] = clocks.shown_deadline(mail.ask, tx.now)


def _shown_move(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """The move that a reply was read as, while it still waits to be played."""
    ask, move = mail.ask, mail.details.get("move")
    draft.context["shown"] = shown = (
        ask and ask.proposal and ask.proposal.move == move and ask.proposal
    )
    if not (ask and shown) or (mail.kind is MailKind.HELD) != bool(ask.held_until):
        if mail.kind is MailKind.REFUSAL:
            return
        raise NeedlessError("no longer waiting")
    game, state = views.of(ask.seat.game), ask.seat.game.state
    assert state
    deeds = () if ask.clearing else rules.try_move(state, notation.read(shown.move)).deeds
    draft.context["told"] = (
        "" if ask.clearing else narration.describe(ask.seat.number, deeds, game.table)
    )
    draft.context["plays_at"] = min(filter(None, (tx.now + proposals.HELD_FOR, ask.deadline)))


def _reminder(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.ask
    if mail.ask.deadline is None:
        raise NeedlessError("the clock has stopped")
    seat = mail.ask.seat
    last = seat.game.move_hours is None or seat.timeouts + 1 >= alarms.TIMEOUTS_IN_A_ROW
    draft.context.update(until=mail.ask.deadline, last_chance=last)


def _talk(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    seat = lookup.seat_of(mail.game, mail.player_id) if mail.game else None
    talk, room = [], _TALK_BYTES
    for said in remarks.read(tx, seat, after=seat.heard) if seat else ():
        room -= _ROW_BYTES + len(escape(said.text).encode())
        if room < 0:
            break  # The rest comes with the next mail.
        draft.heard = said.id
        if not (seat and said.spoken and said.seat == seat.number):
            talk.append(said)
    draft.context["talk"] = talk


def _fingerprint(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    draft.context["fingerprint"] = fingerprint(log.read(tx, mail.game))


def _board(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    if mail.game is None or mail.game.state is None:
        return
    seat = lookup.seat_of(mail.game, mail.player_id)
    happened = views.news(tx, seat, with_own_move=not draft.context["asked"]) if seat else []
    game = views.of(mail.game)
    draft.scene = game.scene(happened)
    draft.context["story"] = narration.tell(happened, game.table)[-_MOST_STORY_LINES:]


def _share_link(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    hosts = mail.game.is_hosted_by(mail.player_id)
    draft.context.update(hosts=hosts, share_token=mail.game.share_token if hosts else None)


def _not_started(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    if mail.game is None or mail.game.phase is not Phase.OPEN:
        raise NeedlessError("already started")
    draft.context["unanswered"] = len(invitations.unanswered(tx, mail.game))


def _invitation(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.game
    invitation = invitations.to_player(tx, mail.game, mail.player)
    if invitation is None or invitation.reaction or mail.game.phase is Phase.OVER:
        raise NeedlessError("invitation no longer open")
    draft.token = invitation.token
    draft.context["inviter"] = invitation.inviter.name


def _link(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """The reply address stays the mail's own key: a reply must not carry a sign-in around."""
    try:
        confirmation = confirmations.pending(tx, mail.details["link"], Intent(mail.kind.value))
    except RefusedError:
        raise NeedlessError("link expired") from None
    draft.context["account"] = confirmation.player.name


def _overview(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    waiting = [
        (views.of(ask.seat.game), ask.token, clocks.shown_deadline(ask, tx.now))
        for ask in asks.waiting_for(tx, mail.player)
    ]
    if mail.kind is MailKind.DIGEST and not waiting:
        raise NeedlessError("no game is waiting")
    invited = [(views.of(each.game), each.token) for each in lookup.invitations(tx, mail.player)]
    running = lookup.overview(tx, mail.player).running
    draft.context.update(waiting=waiting, invited=invited, running=running)


def _trouble(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    if mail.game is None:
        return
    seat = mail.game.seats[mail.details["seat"]]
    if not (seat.player and unreachable.is_holding_up(seat)):
        raise NeedlessError("reached meanwhile")
    # An address is private, unless it was typed in for this very game.
    is_new = seat.player.created_at == mail.game.created_at and mail.player is mail.game.host
    draft.context.update(address=is_new and seat.player.address, days=unreachable.LONGEST_WAIT.days)


_CONTENTS: dict[MailKind, tuple[Callable[[Transaction, Outgoing, Draft], None], ...]] = {
    MailKind.SIGN_IN: (_link,),
    MailKind.ADDRESS: (_link,),
    MailKind.WELCOME: (),
    MailKind.INVITATION: (_invitation,),
    MailKind.TABLE: (_not_started, _share_link),
    MailKind.START: (_share_link,),
    MailKind.TURN: (_still_asked, _decision, _board, _talk),
    MailKind.CLEAR: (_still_asked, _decision, _board, _talk),
    MailKind.REMINDER: (_still_asked, _reminder, _decision, _board, _talk),
    MailKind.DIGEST: (_overview,),
    MailKind.NEWS: (_decision,),
    MailKind.OVER: (_board, _talk, _fingerprint),
    MailKind.RECEIPT: (_talk,),
    MailKind.REFUSAL: (_decision, _shown_move),
    MailKind.HELD: (_decision, _shown_move),
    MailKind.ASKED: (_decision, _shown_move),
    MailKind.STANDING: (_decision, _board, _talk),
    MailKind.CONFIRM: (),
    MailKind.NOTICE: (_talk,),
    MailKind.HELP: (_decision,),
    MailKind.GAMES: (_overview,),
    MailKind.TROUBLE: (_trouble,),
}
