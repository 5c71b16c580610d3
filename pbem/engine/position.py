"""Where everything is: pieces, stones and cards, with the player to move and their roll."""

from dataclasses import dataclass, replace
from functools import lru_cache

from pbem.engine.board import BOARDS, CLASSIC, START, Board, Field, Place
from pbem.engine.dice import Roll
from pbem.engine.stones import STONES, Stone

Seat = int
StonePlaces = tuple[Place | None, ...]
"""Where each of `STONES` lies; None is the start."""

PIECES = 9
MIN_PLAYERS = 2
MAX_PLAYERS = 6


@lru_cache(maxsize=256)  # The search asks this a thousand times a turn.
def _lacking(cards: tuple[Stone, ...]) -> tuple[Stone, ...]:
    return tuple(stone for stone in STONES if stone not in cards)


@dataclass(frozen=True, slots=True)
class Player:
    """Both tuples are sorted, so that equal positions compare equal."""

    fields: tuple[Field, ...] = ()
    cards: tuple[Stone, ...] = ()
    out: bool = False

    @property
    def in_start(self) -> int:
        return 0 if self.out else PIECES - len(self.fields)

    @property
    def needs(self) -> tuple[Stone, ...]:
        return _lacking(self.cards)

    @property
    def has_won(self) -> bool:
        return len(set(self.cards)) == len(STONES)

    def on_ways(self, place: Place, board: Board = CLASSIC) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field in board.ways[place])

    def moved(self, origin: Field, target: Field) -> "Player":
        """With one piece put elsewhere. Either end may be the start."""
        fields = list(self.fields)
        if origin != START:
            fields.remove(origin)
        if target != START:
            fields.append(target)
            fields.sort()
        return Player(tuple(fields), self.cards, self.out)

    def with_card(self, stone: Stone) -> "Player":
        return replace(self, cards=tuple(sorted((*self.cards, stone))))


@dataclass(frozen=True, slots=True)
class Position:
    players: tuple[Player, ...]
    stones: StonePlaces
    active: Seat
    roll: Roll
    # Not the rule set of new games: a stored position that names none is a classic one.
    rule_set: str = "classic-1"

    @property
    def board(self) -> Board:
        return BOARDS[self.rule_set]

    @property
    def mover(self) -> Player:
        return self.players[self.active]

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The seats still in the game."""
        return tuple(seat for seat, player in enumerate(self.players) if not player.out)

    def seat_after(self, seat: Seat) -> Seat:
        return next((later for later in self.seats if later > seat), self.seats[0])

    def on_ways(self, seat: Seat, place: Place) -> tuple[Field, ...]:
        return self.players[seat].on_ways(place, self.board)

    def pots_of(self, seat: Seat) -> list[Place]:
        pots = self.board.pots
        return [pots[field] for field in self.players[seat].fields if field in pots]

    def occupants(self) -> dict[Field, Seat]:
        return {field: seat for seat, player in enumerate(self.players) for field in player.fields}

    def occupant(self, field: Field) -> Seat | None:
        for seat, player in enumerate(self.players):
            if field in player.fields:
                return seat
        return None

    def stone_on(self, place: Place) -> Stone | None:
        return STONES[self.stones.index(place)] if place in self.stones else None

    def place_of(self, stone: Stone) -> Place | None:
        return self.stones[STONES.index(stone)]

    def with_player(self, seat: Seat, player: Player) -> "Position":
        players = (*self.players[:seat], player, *self.players[seat + 1 :])
        return Position(players, self.stones, self.active, self.roll, self.rule_set)

    def with_stone(self, stone: Stone, place: Place | None) -> "Position":
        """With `stone` on `place`. Another stone that lay there goes to the start."""
        stones = tuple(
            place if other is stone else None if lies == place else lies
            for other, lies in zip(STONES, self.stones, strict=True)
        )
        return replace(self, stones=stones)
