"""What a table waits for, whether it starts, and whether anybody can still sit down.

Only this module decides these. It reads; `play.seating` acts on what it says.
"""

from enum import StrEnum

from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS
from pbem.engine.state import Phase
from pbem.records.sheet import MOST_SEATS
from pbem.store.games import Access, Game, Invitation, Reaction


class Wait(StrEnum):
    ANSWERS = "answers"
    CORRECTION = "correction"
    """Of an address from which an invitation has come back."""
    PLAYERS = "players"
    HOST = "host"


class Closed(StrEnum):
    """Why nobody can sit down."""

    OVER = "over"
    STARTED = "started"
    FULL = "full"


def waits_for(game: Game) -> Wait | None:
    """None once it has started, or was called off."""
    if game.phase is not Phase.OPEN:
        return None
    if unanswered(game):
        return Wait.ANSWERS
    if to_correct(game):
        return Wait.CORRECTION
    return Wait.PLAYERS if len(game.seats) < MIN_PLAYERS else Wait.HOST


def starts(game: Game, *, answered: bool) -> bool:
    """`answered` says that an invitation has just been settled, in whatever way.

    Nobody knows how many more will follow a shared link or come from the lobby, so without that,
    and at an open table, it takes the host or the last seat.
    """
    wait = waits_for(game)
    if wait and len(game.seats) == MAX_PLAYERS:
        return True
    return wait is Wait.HOST and answered and starts_by_itself(game)


def starts_by_itself(game: Game) -> bool:
    return game.access is not Access.OPEN


def starts_without(invitation: Invitation) -> bool:
    """Whether it is all that keeps its game from starting."""
    game = invitation.game
    ready = game.phase is Phase.OPEN and len(game.seats) >= MIN_PLAYERS
    return ready and starts_by_itself(game) and awaited(game) == [invitation]


def closed(game: Game) -> Closed | None:
    if game.phase is Phase.OVER:
        return Closed.OVER
    if game.state and not game.latecomers:
        return Closed.STARTED
    if playing(game) >= MAX_PLAYERS or len(game.seats) >= MOST_SEATS:
        return Closed.FULL
    return None


def playing(game: Game) -> int:
    return sum(not seat.out for seat in game.seats)


def room_for_guests(game: Game) -> int:
    """A seat is kept for each guest who has yet to answer."""
    return 0 if closed(game) else max(MAX_PLAYERS - playing(game) - len(unanswered(game)), 0)


def awaited(game: Game) -> list[Invitation]:
    return unanswered(game) + to_correct(game)


def unanswered(game: Game) -> list[Invitation]:
    return [each for each in game.invitations if each.reaction is None]


def to_correct(game: Game) -> list[Invitation]:
    """With latecomers nothing waits for these, since the right guest can still come later."""
    returned = (each for each in game.invitations if each.reaction is Reaction.UNDELIVERED)
    return [each for each in returned if each.due_at and not game.latecomers]


def invitation_of(game: Game, player_id: int | None) -> Invitation | None:
    return next((each for each in game.invitations if each.player_id == player_id), None)
