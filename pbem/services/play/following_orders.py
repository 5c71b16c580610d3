"""What the seats' standing orders make of the game. `orders` is where players give them."""

from pbem.engine.game import Progress
from pbem.engine.moves import Answer, Move
from pbem.engine.state import State
from pbem.search import holding
from pbem.search.holding import Wake
from pbem.search.standing_orders import ClearingOrder
from pbem.services.base.site import Transaction
from pbem.services.games import remarks
from pbem.store.games import Game, Seat, Topic


def next_choice(tx: Transaction, game: Game) -> tuple[Seat, Move | Answer] | None:
    """A decision that an order takes, which the caller must now play."""
    state = game.state
    assert state
    for seat in (game.seats[number] for number in state.waiting_for):
        if seat.computer:
            continue
        choice = (
            seat.orders.answer(state.position, seat.number, state.clearing.place)
            if state.clearing
            else _held(tx, seat, state)
        )
        if choice:
            _tell(tx, seat, state, choice)
            if isinstance(choice, Move):
                seat.orders = seat.orders.holding(seat.orders.hold_turns - 1)
                if holding.is_done(state.position, choice):
                    _wake(tx, seat, Wake.TOUCHED)
                elif not seat.orders.hold_turns:
                    _wake(tx, seat, Wake.EXPIRED)
            return seat, choice
    return None


def watch(tx: Transaction, game: Game, progress: Progress) -> None:
    """Ends the orders that what has just happened has made pointless."""
    position = progress.state.position
    for seat in game.seats:
        if seat.orders.hold_turns and (
            wake := holding.disturbance(position, seat.number, progress.events)
        ):
            _wake(tx, seat, wake)
        seat.orders = seat.orders.for_pieces_on(position.players[seat.number].fields)


def _tell(tx: Transaction, seat: Seat, state: State, choice: Move | Answer) -> None:
    """The default order is told in plain words, since its player never typed an answer."""
    if isinstance(choice, Answer) and seat.orders.clearing is ClearingOrder.SENSIBLE:
        assert state.clearing
        remarks.note_answer(tx, seat, state.clearing.place, choice.fields)
    else:
        remarks.note(tx, seat, Topic.ORDER_PLAYED, str(choice))


def _held(tx: Transaction, seat: Seat, state: State) -> Move | None:
    if not seat.orders.hold_turns:
        return None
    move = holding.held_move(state.position)
    if isinstance(move, Wake):
        _wake(tx, seat, move)
        return None
    return move


def _wake(tx: Transaction, seat: Seat, wake: Wake) -> None:
    seat.orders = seat.orders.holding(0)
    remarks.note(tx, seat, Topic.HOLD_ENDED, wake)
