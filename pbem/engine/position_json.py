"""A position in the JSON form that the referee and the API share with other programs."""

from typing import Any

from pbem.engine import board
from pbem.engine.dice import FACES, Roll, as_double
from pbem.engine.position import MAX_PLAYERS, MIN_PLAYERS, PIECES, Player, Position, StonePlaces
from pbem.engine.stones import STONES, Stone


class ImpossiblePositionError(ValueError):
    """Read by programmers only, so it carries an English sentence."""


def dump(position: Position) -> dict[str, Any]:
    return {
        "players": [
            {"fields": list(player.fields), "cards": [stone.value for stone in player.cards]}
            | ({"out": True} if player.out else {})
            for player in position.players
        ],
        "stones": {stone.value: position.place_of(stone) for stone in STONES},
        "active": position.active,
        "roll": list(position.roll),
    }


def load(data: object, *, clearing: bool = False) -> Position:
    """A position in which a move is to be made, or else a clearing to be answered."""
    if not isinstance(data, dict):
        raise ImpossiblePositionError("The position must be an object.")
    players = tuple(_player(each) for each in _list(data, "players"))
    active = data.get("active")
    if type(active) is not int:
        raise ImpossiblePositionError('"active" must be the number of a seat.')
    stones = _stones(data.get("stones"))
    position = Position(players, stones, active, _roll(_list(data, "roll"), clearing))
    if not MIN_PLAYERS <= len(position.seats) <= MAX_PLAYERS:
        raise ImpossiblePositionError(f"A game has two to six players, not {len(position.seats)}.")
    # Whoever rolled a double may resign while its clearing is answered.
    if active not in (range(len(players)) if clearing else position.seats):
        raise ImpossiblePositionError(f"The active seat, {active}, is not in the game.")
    fields = [field for player in players for field in player.fields]
    for field in fields:
        if fields.count(field) > 1:
            raise ImpossiblePositionError(f"Two pieces stand on {field}.")
    return position


def _list(data: dict[str, Any], key: str) -> list[Any]:
    value = data.get(key)
    if not isinstance(value, list):
        raise ImpossiblePositionError(f'"{key}" must be a list.')
    return value


def _player(data: object) -> Player:
    if not isinstance(data, dict):
        raise ImpossiblePositionError("Each player must be an object.")
    fields, cards, out = _list(data, "fields"), _list(data, "cards"), data.get("out", False)
    if len(fields) > PIECES:
        raise ImpossiblePositionError(f"A player has nine pieces, not {len(fields)}.")
    for field in fields:
        if type(field) is not int or board.canonical(field) not in board.FIELDS:
            raise ImpossiblePositionError(f"There is no field {field!r:.20}.")
    for card in cards:
        if card not in STONES:
            raise ImpossiblePositionError(f"There is no card {card!r:.20}.")
    if type(out) is not bool:
        raise ImpossiblePositionError('"out" must be true or false.')
    if out and fields:
        raise ImpossiblePositionError("A player who has resigned has no pieces on the board.")
    player = Player(
        tuple(sorted(map(board.canonical, fields))), tuple(sorted(map(Stone, cards))), out
    )
    if player.has_won:
        raise ImpossiblePositionError("The game is already won.")
    return player


def _stones(data: object) -> StonePlaces:
    if not isinstance(data, dict) or data.keys() != set(STONES):
        raise ImpossiblePositionError('"stones" must say where BUK, ROL and SAM lie.')
    places = tuple(data[stone] for stone in STONES)
    for place in places:
        if place is None:
            continue
        if type(place) is not int or place not in board.PLACES:
            raise ImpossiblePositionError(f"There is no place {place!r:.20}.")
        if places.count(place) > 1:
            raise ImpossiblePositionError(f"Two stones lie on place {place}.")
    return places


def _roll(numbers: list[Any], clearing: bool) -> Roll:
    if len(numbers) != len(STONES):
        raise ImpossiblePositionError("A roll has three numbers: blue, red, black.")
    for number, faces, colour in zip(
        numbers, FACES.values(), ("blue", "red", "black"), strict=True
    ):
        if type(number) is not int or number not in faces:
            raise ImpossiblePositionError(f"The {colour} die has no face {number!r:.20}.")
    roll = (numbers[0], numbers[1], numbers[2])
    if as_double(roll) and not clearing:
        raise ImpossiblePositionError("No piece moves on a double.")
    if clearing and not as_double(roll):
        raise ImpossiblePositionError("Only a double brings a clearing.")
    return roll
