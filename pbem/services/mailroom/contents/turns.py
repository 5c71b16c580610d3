"""The contents of mails that ask for a decision or show the board."""

from dataclasses import replace

from pbem.engine.moves import Move
from pbem.mail.addresses import Addresses
from pbem.render.pictures import diagram, png
from pbem.render.pictures.scene import Scene
from pbem.render.sentences import narration
from pbem.search import holding
from pbem.services.base.site import Transaction
from pbem.services.games import clocks, lookup, offers, views
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.notify import newcomers
from pbem.services.play import alarms, first_moves
from pbem.store.games import Seat
from pbem.store.mails import MailKind, Outgoing

PICTURED_MOVES = 3

# Gmail clips long mail, so the HTML is kept under 40 KB however much has happened.
_MOST_STORY_LINES = 16


def still_asked(_tx: Transaction, mail: Outgoing, _draft: Draft) -> None:
    if not (mail.ask and mail.ask.open) or mail.ask.seat.computer:
        raise NeedlessError("already decided")


def reminder(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    assert mail.ask
    if mail.ask.deadline is None:
        raise NeedlessError("the clock has stopped")
    draft.context.update(_if_missed(tx, mail.ask.seat), until=mail.ask.deadline)


def choices(_tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """In brief, for a mail without the board."""
    if mail.ask and mail.ask.open:
        listed = offers.listed(mail.ask, views.table(mail.ask.seat.game))
        draft.context.update(offers=listed, sensible=None)


def question(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    ask = mail.ask
    if ask and ask.open and (state := ask.seat.game.state):
        draft.context.update(
            asked=True,
            orders=ask.seat.orders,
            why_asked=offers.why_asked(ask.seat),
            on_needed_pot=holding.on_needed_pot(state.position, ask.seat.number),
            deadline=clocks.shown_deadline(ask, tx.now),
        )


def board(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """With the story since the reader's last move, which begins it."""
    if mail.game is None or mail.game.state is None:
        return
    game, seat = views.of(mail.game), lookup.seat_of(mail.game, mail.player_id)
    reader = seat.number if seat else None
    happened = views.news(tx, seat, with_own_move=True) if seat else []
    scene = replace(game.scene(happened), viewer=reader)
    story = narration.tell(happened, game.table, reader)
    del story[1 : max(len(story) + 1 - _MOST_STORY_LINES, 1)]
    headline = narration.headline(happened, game.table, seat.number) if seat else None
    draft.context.update(story=story, headline=headline, diagram=diagram.diagram(scene))
    draft.pictures["board"] = png.board(scene)
    # A newcomer chooses among suggestions, and gets field numbers and notation on request.
    is_guided = bool(mail.ask and game.hints and mail.kind is not MailKind.STANDING)
    if seat and is_guided and newcomers.is_new(tx, mail.player, mail.game):
        draft.context.update(_if_missed(tx, seat), is_new=True)
    by_reply = Addresses(tx.site.settings).by_reply and "is_new" not in draft.context
    wants_numbers = mail.player.numbered_board or by_reply
    if mail.kind is MailKind.STANDING or (wants_numbers and mail.ask):
        draft.attachments["field-numbers.png"] = png.numbered(scene)
    if mail.ask and mail.ask.open:
        _advice(mail, draft, replace(scene, arrows=()))


def _if_missed(tx: Transaction, seat: Seat) -> dict[str, bool]:
    last = seat.game.move_hours is None or seat.timeouts + 1 >= alarms.TIMEOUTS_IN_A_ROW
    return {"last_chance": last, "calls_off": first_moves.is_owed(tx, seat)}


def _advice(mail: Outgoing, draft: Draft, scene: Scene) -> None:
    """What matters now, and the first choices in full."""
    ask = mail.ask
    assert ask
    situation = offers.situation_of(ask, scene.table)
    listed = offers.listed(ask, scene.table, situation, explained=PICTURED_MOVES)
    draft.context.update(
        situation=situation, offers=listed, sensible=offers.sensible_answer(ask, scene.table)
    )
    if scene.clearing:
        draft.pictures["place"] = png.place(scene, scene.clearing)
    # The numbered board takes the room of two.
    for offer in listed[: 1 if draft.attachments else PICTURED_MOVES]:
        if isinstance(offer.choice, Move) and offer.has_steps:
            draft.pictures[f"move-{offer.number}"] = png.move(scene, offer.choice)
