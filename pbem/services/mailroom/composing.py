"""Writes an ordered mail, from the state of things when it goes out."""

from collections.abc import Callable

from pbem import i18n
from pbem.mail import letter, message
from pbem.mail.addresses import MailedAddresses
from pbem.services.base import calendars
from pbem.services.base.site import Transaction
from pbem.services.games import clocks, views
from pbem.services.mailroom.contents import (
    answers,
    endings,
    lessons,
    players,
    room,
    tables,
    talk,
    tournaments,
    turns,
)
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.notify import promises, subscriptions
from pbem.store.mails import INVITATIONS, MailKind, Outgoing

MOST_BYTES = 200_000

# The details that are a person's name.
_NAMES = ("inviter", "proposer", "account", "guest")


def parcel(
    tx: Transaction, mail: Outgoing, receipt: Outgoing | None = None
) -> tuple[message.Parcel, Draft]:
    """The mail, and what went into it. With a `receipt` it answers that reply."""
    if objection := subscriptions.objection(mail):
        raise NeedlessError(objection)
    if mail.is_for_former_holder:
        raise NeedlessError("the seat was handed on")
    settings, player = tx.site.settings, mail.player
    links = MailedAddresses(settings)
    invites = mail.kind in INVITATIONS
    unsubscribe = links.unsubscribe(player.unsubscribe_token, invitations=invites)
    with i18n.speaking(player.language):
        token = mail.ask.token if mail.ask else mail.details.get("token", mail.key)
        draft = Draft(token, {**mail.details, "game": None, "asked": False})
        draft.context.update(talk=[], talks=[], promise=promises.of_turns(player))
        if mail.game:
            game = views.of(mail.game, player.id).written()
            draft.context.update(game=game, me=game.seat_of(player.id))
        if receipt:
            draft.context["receipt"] = receipt.details
        for add in _CONTENTS[mail.kind]:
            add(tx, mail, draft)
        for key in draft.context.keys() & _NAMES:
            draft.context[key] = i18n.isolated(str(draft.context[key]))
        draft.context.update(
            player=player,
            now=tx.now,
            in_words=lambda moment: calendars.in_words(moment, calendars.zone_of(player)),
            pace=clocks.pace,
            links=links,
            token=draft.token,
            key=mail.key,
            unsubscribe=unsubscribe,
            mail_only=links.by_reply,
        )
    envelope = message.Envelope(
        to=player.address,
        name=player.name,
        key=mail.key,
        token=mail.details.get("reply_token", draft.token),
        number=mail.id,
        date=tx.now,
        unsubscribe=unsubscribe,
        thread=(receipt or mail).thread,
        headers=_headers(mail, receipt),
    )
    for smaller in draft.ever_smaller():
        packed = message.pack(_letter(mail, smaller), envelope, settings)
        if len(packed.data) <= MOST_BYTES:
            break
    return packed, draft


def _letter(mail: Outgoing, draft: Draft) -> letter.Letter:
    pictures, attachments = (
        {name: png.data for name, png in each.items()}
        for each in (draft.pictures, draft.attachments)
    )
    context = draft.context | {"lessons": draft.lessons}
    with i18n.speaking(mail.player.language):
        written = letter.write(mail.kind, context, pictures, attachments, draft.texts)
    if mail.ask and draft.lessons and written.text.count("\n") > letter.MOST_LINES:
        draft.lessons.popitem()  # It waits for a mail with more room.
        return _letter(mail, draft)
    return written


def _headers(mail: Outgoing, receipt: Outgoing | None) -> dict[str, str]:
    headers = {"X-PBEM-Kind": mail.kind.value, "Content-Language": mail.player.language}
    if mail.game:
        latest = mail.game.state.decision if mail.game.state else 0
        headers["X-PBEM-Game"] = str(mail.game.id)
        headers["X-PBEM-Decision"] = str(mail.ask.decision if mail.ask else latest)
    if receipt and receipt.ask:
        headers["X-PBEM-Receipt"] = str(receipt.ask.decision)
    return headers


_ASKING = (turns.still_asked, turns.question, talk.of_game, turns.board, lessons.for_newcomer)
_CONTENTS: dict[MailKind, tuple[Callable[[Transaction, Outgoing, Draft], None], ...]] = {
    MailKind.SIGN_IN: (players.link,),
    MailKind.ADDRESS: (players.link,),
    MailKind.WELCOME: (),
    MailKind.INVITATION: (tables.invitation,),
    MailKind.GUEST: (tables.for_guest,),
    MailKind.TABLE: (tables.coming_or_going, tables.guest_list, tables.share_link),
    MailKind.START: (
        tables.guest_list,
        tables.share_link,
        room.origin,
        lessons.first_game,
    ),
    MailKind.TURN: _ASKING,
    MailKind.CLEAR: _ASKING,
    MailKind.REMINDER: (
        turns.still_asked,
        turns.reminder,
        turns.question,
        talk.of_game,
        turns.board,
    ),
    MailKind.DIGEST: (talk.of_all_games, players.overview),
    MailKind.NEWS: (tables.news, turns.question, turns.choices),
    MailKind.OVER: (
        talk.of_game,
        turns.board,
        tables.last_fingerprint,
        tables.rematch,
        room.origin,
        endings.outcome,
        endings.review,
    ),
    MailKind.RECEIPT: (talk.of_game,),
    MailKind.REFUSAL: (turns.question, turns.choices, answers.shown_move),
    MailKind.HELD: (turns.question, answers.shown_move),
    MailKind.ASKED: (turns.question, answers.shown_move),
    MailKind.STANDING: (turns.question, talk.of_game, turns.board),
    MailKind.CONFIRM: (),
    MailKind.NOTICE: (talk.of_game,),
    MailKind.HELP: (turns.question, turns.choices),
    MailKind.RULES: (lessons.rules,),
    MailKind.GAMES: (players.overview, room.waiting),
    MailKind.TROUBLE: (tables.trouble,),
    MailKind.ENTRY: (tournaments.reader, tournaments.invitation),
    MailKind.ROUND: (tournaments.reader, tournaments.own_games, tournaments.standings),
    MailKind.RANKING: (
        tournaments.reader,
        tournaments.own_games,
        tournaments.standings,
        tournaments.entries,
    ),
    MailKind.BULLETIN: (tournaments.reader, tournaments.bulletin),
    MailKind.ROOM: (room.news,),
}
