"""Puzzles as they are put to a visitor, and the verdict on an attempt. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from pbem.engine.dice import Roll
from pbem.engine.moves import PASS
from pbem.engine.position import Position
from pbem.i18n import _, all_of, ngettext
from pbem.render.pictures.scene import Scene
from pbem.render.places import place_name
from pbem.render.table import Sitter
from pbem.search.chances import MOVING_ROLLS
from pbem.search.puzzles import PUZZLES, WHICH_ROLLS, Aim, Goal, Puzzle, daily
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.board import drafts, landmarks
from pbem.services.board.drafts import Draft
from pbem.services.practice.puzzle_texts import DAILY, TEXTS

_ORDER = (*PUZZLES, WHICH_ROLLS.slug)

# Colours make no difference to a move, so one roll stands for all with the same numbers.
CANDIDATE_ROLLS: dict[str, Roll] = dict(
    sorted(
        ("".join(map(str, sorted(roll))), roll)
        for roll in MOVING_ROLLS
        if WHICH_ROLLS.place in roll
    )
)


@dataclass(frozen=True, slots=True)
class Exercise:
    puzzle: Puzzle
    title: str
    lesson: str
    following: str | None = None

    @property
    def task(self) -> str:
        goal = self.puzzle.goal
        match goal.aim:
            case Aim.REACH:
                assert goal.field
                return _("Bring a piece to %(field)s.", field=landmarks.name(goal.field))
            case Aim.SEND_HOME:
                assert goal.field
                return _(
                    "Send the piece on %(field)s to the start.", field=landmarks.name(goal.field)
                )
            case Aim.TOUCH:
                return ngettext(
                    "Touch the stone on %(places)s.",
                    "Touch the stones on %(places)s.",
                    len(goal.places),
                    places=all_of(map(place_name, goal.places)),
                )
            case Aim.WIN:
                cards = all_of(self.puzzle.position.mover.cards)
                return _("You hold the card of %(cards)s. Win the game in this turn.", cards=cards)

    @property
    def goal_landmarks(self) -> list[str]:
        goal = self.puzzle.goal
        return [str(goal.field)] if goal.field else list(map(landmarks.of_stone, goal.places))


@dataclass(frozen=True, slots=True)
class Verdict:
    solved: bool
    text: str


def named(slug: str) -> Exercise:
    if slug not in PUZZLES:
        raise NotFoundError(_("There is no such puzzle."))
    title, lesson = TEXTS[slug]
    return Exercise(PUZZLES[slug], _(title), _(lesson), _ORDER[_ORDER.index(slug) + 1])


def of_day(day: date) -> Exercise:
    title, lesson = DAILY
    return Exercise(daily(day), _(title), _(lesson))


def with_roll(candidate: str | None) -> Exercise:
    """The position of "which rolls win?", to try one roll on. That may have no solution."""
    roll = _roll(candidate) if candidate else next(iter(CANDIDATE_ROLLS.values()))
    puzzle = Puzzle(
        WHICH_ROLLS.slug,
        replace(WHICH_ROLLS.position, roll=roll),
        Goal(Aim.TOUCH, places=(WHICH_ROLLS.place,)),
        WHICH_ROLLS.solution.get(tuple(sorted(roll)), PASS),
    )
    title, lesson = TEXTS[puzzle.slug]
    return Exercise(puzzle, _(title), _(lesson))


def attempt(exercise: Exercise, text: str | None, *, shown: bool = False) -> Draft:
    """`shown` says that the visitor has looked at the solution."""
    puzzle = exercise.puzzle
    draft = practice(puzzle.position, text)
    solved = puzzle.goal.met(puzzle.position, draft.scene.position)
    if solved:
        draft = replace(draft, walks={}, touches={})
        prompt = _("That does it, with the solution's help.") if shown else _("Solved. Well done!")
    elif draft.walks or draft.touches:
        prompt = exercise.task
    else:
        prompt = _("That does not solve it. Take a step back, or start over.")
    return replace(draft, prompts=replace(draft.prompts, pick=prompt), solved=solved)


def practice(position: Position, text: str | None) -> Draft:
    """A move that belongs to no game, so nothing is waived or confirmed, and no way is told."""
    table = Sitter(_("Yellow"), 0), Sitter(_("Green"), 1)
    draft = drafts.of_text(Scene(position, table), text)
    return replace(draft, remark="", warning="", aiming=None)


def judge_rolls(candidates: Sequence[str], *, shown: bool = False) -> Verdict:
    chosen = {tuple(sorted(_roll(candidate))) for candidate in candidates}
    if WHICH_ROLLS.solved_by(chosen):
        if shown:
            return Verdict(True, _("That does it, with the solution's help."))
        return Verdict(True, _("Solved. Those are all the winning rolls."))
    wrong = len(chosen - WHICH_ROLLS.solution.keys())
    if wrong:
        text = ngettext(
            "%(num)s of the rolls that you ticked does not win.",
            "%(num)s of the rolls that you ticked do not win.",
            wrong,
        )
        return Verdict(False, text)
    if chosen:
        return Verdict(False, _("Right so far, but there are more."))
    return Verdict(False, _("Tick the rolls with which the stone can be touched."))


def _roll(candidate: str) -> Roll:
    if candidate not in CANDIDATE_ROLLS:
        raise RefusedError(_("“%(text)s” is not one of the listed rolls.", text=candidate[:20]))
    return CANDIDATE_ROLLS[candidate]
