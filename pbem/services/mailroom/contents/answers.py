"""The contents of answers to a reply."""

from contextlib import suppress
from dataclasses import replace

from pbem.engine import game as rules
from pbem.engine import notation
from pbem.engine.errors import RuleError
from pbem.render.pictures import png
from pbem.render.sentences import narration
from pbem.services.base.site import Transaction
from pbem.services.games import views
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.play import proposals
from pbem.store.mails import MailKind, Outgoing


def shown_move(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """The move that a reply was read as, while it still waits to be played."""
    ask, move = mail.ask, mail.details.get("move")
    shown = ask.proposal if ask and ask.proposal and ask.proposal.move == move else None
    draft.context["shown"] = shown
    if not (ask and shown) or (mail.kind is MailKind.HELD) != bool(ask.held_until):
        if mail.kind is MailKind.REFUSAL:
            return
        raise NeedlessError("no longer waiting")
    game, seat = views.of(ask.seat.game), ask.seat.number
    assert game.state
    scene = replace(game.scene([]), viewer=seat)
    draft.context["plays_at"] = min(filter(None, (tx.now + proposals.HELD_FOR, ask.deadline)))
    draft.context["told"] = ""
    if scene.clearing:
        draft.pictures["move"] = png.place(scene, scene.clearing)
        return
    # Somebody's resigning may have made it illegal since. Its button then says why.
    with suppress(RuleError):
        if (played := rules.try_move(game.state, notation.read(shown.move))).deeds:
            draft.context["told"] = narration.describe(seat, played.deeds, game.table, reader=seat)
            draft.pictures["move"] = png.move(scene, played.move)
