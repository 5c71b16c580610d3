"""The composed puzzles. Their slugs are in addresses and name their texts, so they stay."""

from pbem.engine import notation
from pbem.engine.board import Field, Place
from pbem.engine.dice import Roll
from pbem.engine.moves import Move
from pbem.engine.position import Player, Position
from pbem.engine.stones import STONE_OF_PLACE, STONES, Stone
from pbem.search.puzzles.puzzle import Aim, Goal, Puzzle, RollsPuzzle


def arranged(
    roll: Roll,
    own: tuple[Field, ...],
    rival: tuple[Field, ...],
    places: tuple[Place, ...],
    cards: tuple[Stone, ...] = (),
) -> Position:
    """Seat 0 is to move against one rival, and each of `places` has the stone of its colour."""
    lying = {STONE_OF_PLACE[place]: place for place in places}
    players = Player(tuple(sorted(own)), cards), Player(tuple(sorted(rival)))
    return Position(players, tuple(map(lying.get, STONES)), 0, roll)


def _puzzle(
    slug: str,
    goal: Goal,
    roll: Roll,
    solution: str,
    own: tuple[Field, ...] = (),
    rival: tuple[Field, ...] = (),
    cards: tuple[Stone, ...] = (),
) -> Puzzle:
    move = notation.read(solution)
    assert isinstance(move, Move)
    return Puzzle(slug, arranged(roll, own, rival, goal.places, cards), goal, move)


def _touch(*places: Place) -> Goal:
    return Goal(Aim.TOUCH, places=places)


# From the easiest to the hardest.
LESSONS: tuple[Puzzle, ...] = (
    # A piece leaves the start through any entry, which counts as the first field.
    _puzzle("enter", Goal(Aim.REACH, 218), (5, 3, 8), "S-218"),
    # A piece walks exactly one die's number along its circle, and other dice may be waived.
    _puzzle("walk", Goal(Aim.REACH, 100), (5, 4, 3), "105-100", own=(105,)),
    # With a piece on the pot, the die that shows the place's number touches the stone.
    _puzzle("touch", _touch(3), (1, 3, 6), "T3", own=(336,)),
    # To get from the large circle to the small one, a step must end on the gate.
    _puzzle("gate", _touch(4), (6, 3, 4), "403-400 400-436 T4", own=(403,)),
    # No step turns at a crossing. One that begins there chooses its circle.
    _puzzle("crossing", Goal(Aim.REACH, 236), (2, 3, 6), "105-102 102-200 200-236", own=(105,)),
    # Own pieces may be jumped.
    _puzzle("jump", _touch(3), (5, 3, 8), "331-336 T3", own=(331, 333, 334)),
    # A rival's piece blocks the short way, so the piece steps back and goes round the other way.
    _puzzle("blocked", _touch(7), (2, 8, 7), "734-732 732-736 T7", own=(734,), rival=(735,)),
    # A piece that is landed on, one's own too, may be beamed to any free field of that circle.
    _puzzle("beam-circle", _touch(5), (5, 8, 2), "531-533x536 T5", own=(531, 533)),
    # A piece that is landed on in a small circle may be beamed to the start. No pot is safe.
    _puzzle(
        "beam-home", Goal(Aim.SEND_HOME, 836), (6, 1, 3), "800-836xS", own=(800,), rival=(836,)
    ),
    # A piece that is landed on may be beamed next to another of its colour, however far away.
    _puzzle("beam-neighbour", _touch(9), (9, 3, 7), "205-208x936 T9", own=(205, 208, 935)),
    # A rival who is in the way can be landed on and beamed off, which frees the way.
    _puzzle(
        "clear-the-way", _touch(2), (6, 4, 2), "204-200xS 200-236 T2", own=(204,), rival=(200,)
    ),
    # The author's first lesson: two pieces from the start meet, and the beamed one moves on.
    _puzzle("start-to-pot", Goal(Aim.REACH, 236), (1, 5, 6), "S-210 S-210x200 200-236"),
    # Several stones can be touched in one turn.
    _puzzle("two-touches", _touch(2, 8), (5, 8, 2), "T2 831-836 T8", own=(236, 831)),
    # All nine pieces are out. A touch sends one to the start, from where it can enter at once.
    _puzzle(
        "touch-and-return",
        Goal(Aim.WIN, places=(4, 7)),
        (7, 3, 4),
        "T4 S-212x736 T7",
        own=(136, 212, 236, 336, 436, 536, 636, 735, 836),
        rival=(400, 619, 936),
        cards=(Stone.SAM,),
    ),
)

# The places and rolls are the author's. His diagrams were not available, so the positions are ours.
AUTHORS: tuple[Puzzle, ...] = (
    # Two neighbour beams: the first puts a piece beside the pot, and the second onto it.
    _puzzle(
        "author-1",
        _touch(1),
        (9, 1, 3),
        "S-412x135 S-602x136 T1",
        own=(134, 412, 602),
        rival=(100, 138, 317),
    ),
    # Two pieces meet on the gate, which is on the small circle too.
    _puzzle(
        "author-2",
        _touch(2),
        (2, 5, 7),
        "205-200 217-200x236 T2",
        own=(205, 217, 521),
        rival=(208, 233, 239),
    ),
    # A circle beam from an entry to the gate, then round the open side onto the rival's pot.
    _puzzle(
        "author-3",
        _touch(3),
        (1, 3, 6),
        "S-210x300 300-336xS T3",
        own=(210, 304, 718),
        rival=(302, 333, 336),
    ),
)

PUZZLES: dict[str, Puzzle] = {puzzle.slug: puzzle for puzzle in (*LESSONS, *AUTHORS)}

# His exercise with three own pieces and a stone on place 1.
WHICH_ROLLS = RollsPuzzle("which-rolls", arranged((1, 3, 6), (106, 121, 212), (), (1,)), place=1)
