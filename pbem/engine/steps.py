"""One use of one die: which steps are legal, and what a step does."""

from collections.abc import Iterator

from pbem.engine.board import CLASSIC, START, Field
from pbem.engine.moves import Step, Touch, Walk
from pbem.engine.position import Position, Seat

routes = CLASSIC.routes


def legal_steps(position: Position, die: int) -> Iterator[Step]:
    """Each step that the active player can make with `die`, once."""
    if position.mover.has_won:
        return
    if can_touch(position, die):
        yield Touch(die)
    occupants = position.occupants()
    for origin in origins(position):
        for landing in landings(position, origin, die):
            if landing in occupants:
                for beam in sorted(beam_targets(position, origin, landing)):
                    yield Walk(origin, landing, beam)
            else:
                yield Walk(origin, landing)


def origins(position: Position) -> tuple[Field, ...]:
    mover = position.mover
    return (START, *mover.fields) if mover.in_start else mover.fields


def can_touch(position: Position, place: int) -> bool:
    return place in position.stones and position.board.pot(place) in position.mover.fields


def landings(position: Position, origin: Field, die: int) -> list[Field]:
    """The fields that a piece reaches with `die` without passing a rival."""
    rivals = rival_fields(position)
    clear = (path for path in position.board.paths(origin, die) if rivals.isdisjoint(path[:-1]))
    return list(dict.fromkeys(path[-1] for path in clear))


def rival_fields(position: Position) -> set[Field]:
    return position.occupants().keys() - position.mover.fields


def beam_targets(position: Position, origin: Field, landing: Field) -> set[Field]:
    """Where the piece on `landing` may be put by a piece that comes from `origin`."""
    occupants: dict[Field, Seat] = position.occupants()
    occupants.pop(origin, None)  # Free is judged after the landing.
    targets = {field for circle in position.board.circles_through(landing) for field in circle}
    for field, owner in occupants.items():
        if owner == occupants[landing]:
            targets |= position.board.neighbours(field)
    if landing in position.board.on_small_circle:
        targets.add(START)
    return targets - occupants.keys()


def apply(position: Position, step: Step) -> Position:
    """The position after a step that is known to be legal."""
    if isinstance(step, Touch):
        stone = position.stone_on(step.place)
        assert stone is not None
        toucher = position.mover.moved(position.board.pot(step.place), START).with_card(stone)
        return position.with_player(position.active, toucher).with_stone(stone, None)
    if step.beam is not None:
        owner = position.occupant(step.landing)
        assert owner is not None
        position = position.with_player(
            owner, position.players[owner].moved(step.landing, step.beam)
        )
    return position.with_player(position.active, position.mover.moved(step.origin, step.landing))
