"""A decision in the making: what it has done so far, and all that may follow.

The board's script knows no rule. It shows a draft, and asks for the next one after each step.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from pbem.engine import board, events, notation, steps, turn
from pbem.engine import game as rules
from pbem.engine.board import START, Field
from pbem.engine.errors import RuleError, Untimely, UntimelyError
from pbem.engine.moves import PASS, Answer, Move, Touch, field_name
from pbem.engine.position import Position, Seat
from pbem.engine.turn import Turn
from pbem.i18n import _, all_of, ngettext, one_of
from pbem.render.pictures.scene import Scene, arrows
from pbem.render.places import place_name
from pbem.render.sentences import narration, refusals
from pbem.render.table import Table
from pbem.services.base.errors import RefusedError
from pbem.services.board import landmarks, playback
from pbem.services.board.aiming import Aiming
from pbem.services.board.playback import Motion
from pbem.services.board.prospects import Prospect


@dataclass(frozen=True, slots=True)
class Landing:
    label: str
    die: int
    route: tuple[str, ...]
    beamed: str | None
    """The symbol of the piece that stands there, which must then go to one of `beams`."""
    beams: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Touchable:
    label: str
    symbol: str


Walks = dict[str, dict[str, Landing]]
"""By origin, then by landing."""


@dataclass(frozen=True, slots=True)
class Prompts:
    """What to say while a piece, its landing, and a beam's target are being chosen."""

    pick: str
    land: str = ""
    beam: str = ""


@dataclass(frozen=True, slots=True)
class Draft:
    """Fields and stones are named as in `landmarks`."""

    move: str
    parts: tuple[str, ...]
    """The steps of a move, or the pieces that an answer sends home, in the order of choosing."""
    begun: bool
    """False until something is chosen, which may also be to pass."""
    scene: Scene
    motions: tuple[Motion, ...]
    symbol: str
    """Of the player's own pieces."""
    told: str
    standing: str
    prompts: Prompts
    confirm: str
    remark: str = ""
    warning: str = ""
    """To be heeded before confirming."""
    dice_left: str = ""
    spent: tuple[int, ...] = ()
    maybe_spent: tuple[int, ...] = ()
    """A step that fits two dice leaves open which it took."""
    walks: Walks = field(default_factory=dict)
    touches: dict[str, Touchable] = field(default_factory=dict)
    clearable: tuple[str, ...] = ()
    close_up: tuple[str, ...] = ()
    """What a small screen zooms in on."""
    solved: bool = False
    aiming: Aiming | None = None
    prospects: dict[Seat, list[Prospect]] = field(default_factory=dict)
    chances_shown: bool = False


def of_move(scene: Scene, chosen: Move | Answer | None, *, helped: bool = True) -> Draft:
    """For the player to move in `scene`, of any game or none. Raises `RuleError`."""
    choice = chosen or PASS
    if not isinstance(choice, Move):
        raise UntimelyError(Untimely.MOVE_EXPECTED)
    before, table = scene.position, scene.table
    played = turn.play(before, choice)
    moved = events.Moved(before.active, played.deeds)
    walks, touches = _next_steps(played, table)
    won = played.position.mover.has_won
    waived = 0 if won else len(before.roll) - len(played.deeds)
    remark = ngettext("%(num)s die is waived.", "%(num)s dice are waived.", waived)
    warning = ngettext(
        "You still have %(num)s die to use.", "You still have %(num)s dice to use.", waived
    )
    trails = arrows([moved], before.roll) or scene.arrows
    return Draft(
        move=str(choice),
        parts=tuple(map(str, choice.steps)),
        begun=chosen is not None,
        scene=replace(scene, position=played.position, arrows=trails, viewer=before.active),
        motions=playback.motions(moved, before, table),
        symbol=playback.piece_symbol(table, before.active),
        told=narration.describe(before.active, played.deeds, table, reader=before.active),
        standing=_standing(played.position, table),
        prompts=_prompts(played, can_walk=bool(walks), can_touch=bool(touches)),
        confirm=_("Play this move") if played.deeds else _("Pass"),
        remark=_("This move wins the game.") if won else remark if waived else "",
        warning=warning if walks or touches else "",
        dice_left=_("Still to use: %(dice)s.", dice=all_of(played.dice)) if waived else "",
        spent=tuple(die for die in before.roll if die not in played.dice),
        maybe_spent=tuple(die for die in played.dice if any(die not in s for s in played.spare)),
        walks=walks,
        touches=touches,
        aiming=Aiming(played, table, helped) if walks or touches else None,
    )


def of_text(scene: Scene, text: str | None) -> Draft:
    """For a move that is only tried, in no game."""
    try:
        return of_move(scene, None if text is None else notation.read(text))
    except RuleError as error:
        raise RefusedError(refusals.explain(error, scene.table)) from error


def of_clearing(scene: Scene, seat: Seat, home: tuple[Field, ...]) -> Draft:
    assert scene.clearing
    before, table = scene.position, scene.table
    cleared = events.Cleared(scene.clearing, (events.Answered(seat, tuple(sorted(home))),))
    after = rules.cleared(before, cleared.answers)
    clearable = tuple(map(field_name, before.players[seat].on_ways(scene.clearing)))
    return Draft(
        move=str(Answer(tuple(sorted(home)))),
        parts=tuple(map(field_name, home)),
        begun=bool(home),
        scene=replace(scene, position=after, arrows=arrows([cleared]) or scene.arrows, viewer=seat),
        motions=playback.motions(cleared, before, table),
        symbol=playback.piece_symbol(table, seat),
        told=narration.tell([cleared], table, reader=seat)[0].text,
        standing=_standing(after, table),
        prompts=Prompts(_("Choose the pieces that go back to the start, or stay.")),
        confirm=_("Send home") if home else _("Stay"),
        clearable=clearable,
        close_up=(*clearable, landmarks.of_stone(scene.clearing), str(board.pot(scene.clearing))),
    )


def _next_steps(played: Turn, table: Table) -> tuple[Walks, dict[str, Touchable]]:
    position = played.position
    dice: dict[tuple[Field, Field], set[int]] = defaultdict(set)
    beams: dict[tuple[Field, Field], set[Field]] = defaultdict(set)
    touches = {}
    for die in played.dice:
        for step in steps.legal_steps(position, die):
            if isinstance(step, Touch):
                touches[str(step)] = _touchable(position, step)
                continue
            dice[step.origin, step.landing].add(die)
            if step.beam is not None:
                beams[step.origin, step.landing].add(step.beam)
    walks: Walks = {}
    for (origin, landing), fitting in dice.items():
        walks.setdefault(field_name(origin), {})[field_name(landing)] = _landing(
            position, table, origin, landing, sorted(fitting), sorted(beams[origin, landing])
        )
    return walks, touches


def _touchable(position: Position, touch: Touch) -> Touchable:
    stone = position.stone_on(touch.place)
    assert stone
    label = _("Touch %(stone)s on %(place)s", stone=stone, place=place_name(touch.place))
    return Touchable(label, playback.stone_symbol(stone))


def _landing(
    position: Position,
    table: Table,
    origin: Field,
    landing: Field,
    dice: list[int],
    beams: list[Field],
) -> Landing:
    label = _("%(field)s, with the %(dice)s", field=landmarks.name(landing), dice=one_of(dice))
    owner = position.occupant(landing)
    if owner == position.active:
        label = _("%(walk)s, to beam your own piece", walk=label)
    elif owner is not None:
        rival = table[owner].written
        label = _("%(walk)s, to beam %(name)s's piece", walk=label, name=rival)
    return Landing(
        label=label,
        die=dice[0],
        route=tuple(map(field_name, playback.way(position, origin, landing, dice))),
        beamed=None if owner is None else playback.piece_symbol(table, owner),
        beams=tuple(map(field_name, beams)),
    )


def _prompts(played: Turn, *, can_walk: bool, can_touch: bool) -> Prompts:
    if not (can_walk or can_touch):
        return Prompts(_("Your move is complete. It counts once you play it."))
    if can_touch:
        pick = _("Or choose a piece.")
    elif played.deeds:
        pick = _("Choose a piece or an aim for the next die, or play the move as it is.")
    elif steps.origins(played.position) == (START,):
        pick = _("Choose the start, in the middle, or aim at a pot, a stone or a rival.")
    elif played.position.mover.in_start:
        pick = _("Choose a piece or the start, or aim at a pot, a stone or a rival.")
    else:
        pick = _("Choose a piece, or aim at a pot, a stone or a rival.")
    return Prompts(
        pick,
        land=_("Choose where it goes. Each mark shows the die that it takes."),
        beam=_("You landed on a piece. Choose the field that you beam it to."),
    )


def _standing(position: Position, table: Table) -> str:
    sentences = []
    for seat in position.seats:
        player = position.players[seat]
        in_start = _("%(count)s in the start", count=player.in_start)
        pieces = all_of([*map(landmarks.name, player.fields), in_start])
        sentences.append(f"{table[seat].written}: {pieces}.")
    return " ".join(sentences)
