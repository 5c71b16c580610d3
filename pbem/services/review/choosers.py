"""Who made each choice of a stored game, which its public log does not say."""

from sqlalchemy import select

from pbem.engine import events
from pbem.engine.dice import as_double
from pbem.engine.position import Seat as SeatNumber
from pbem.search.review.findings import Chooser
from pbem.services.base.site import Transaction
from pbem.services.review.course import Choosers
from pbem.store.games import Ask, Entry, Game, Seat


def of(tx: Transaction, game: Game) -> Choosers:
    computers = {seat.number for seat in game.seats if seat.computer and not seat.player_id}
    asked = select(Ask.decision, Ask.suggestions).join(Seat).where(Seat.game_id == game.id)
    first = {decision: made[0].move for decision, made in tx.db.execute(asked) if made}
    found: dict[tuple[int, SeatNumber], Chooser] = {}
    answered: dict[SeatNumber, Chooser] = {}
    decision = 0
    for entry in tx.db.scalars(select(Entry).filter_by(game_id=game.id).order_by(Entry.number)):
        chooser = Chooser(entry.agent or Chooser.PLAYER)
        match entry.event:
            case events.Rolled(roll=roll, purpose=events.Purpose.TURN) if not as_double(roll):
                decision += 1
            case events.Answered(seat):
                answered[seat] = chooser
            case events.Cleared():
                decision += 1
                found |= {(entry.number, seat): each for seat, each in answered.items()}
                answered.clear()
            case events.Moved(seat) as moved:
                advised = chooser is Chooser.PLAYER and moved.move == first.get(decision)
                found[entry.number, seat] = Chooser.SUGGESTION if advised else chooser
    return {key: chooser for key, chooser in found.items() if key[1] not in computers}
