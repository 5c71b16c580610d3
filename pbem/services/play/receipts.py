"""What the receipt for a move by mail says."""

from typing import Any

from pbem.render.sentences import narration
from pbem.render.sentences.orders import describe_orders
from pbem.services.base.site import Transaction
from pbem.services.games import log, views
from pbem.store.games import Ask, Proposal


def details(tx: Transaction, ask: Ask, played: Proposal) -> dict[str, Any]:
    seat = ask.seat
    own_move = [] if ask.clearing else log.read(tx, seat.game, after=seat.news_after - 1)[:1]
    story = narration.tell(own_move, views.table(seat.game), reader=seat.number)
    return {
        "move": played.move,
        "told": "".join(line.text for line in story),
        "said": played.say,
        "ordered": "" if played.hold is None else describe_orders(seat.orders),
        "clearing": ask.clearing,
    }
