"""The guided beginning: the author's way from the start to a pot, and then a touch."""

from dataclasses import dataclass, replace

from pbem.engine.board import START
from pbem.engine.moves import Step, Touch, Walk, field_name
from pbem.engine.position import Player, Position
from pbem.i18n import N_, _
from pbem.services.base.errors import NotFoundError, RefusedError
from pbem.services.board.drafts import Draft, Prompts
from pbem.services.practice import puzzles


@dataclass(frozen=True, slots=True)
class Lesson:
    title: str
    position: Position
    steps: dict[Step, Prompts]
    praise: str


_STONES = 4, 2, 9

LESSONS = (
    Lesson(
        N_("Your first turn"),
        Position((Player(), Player()), _STONES, 0, (1, 5, 6)),
        {
            Walk(START, 210): Prompts(
                N_("You are yellow, and want the red stone. Choose the start, in the middle."),
                N_("Each die is one step. The 1 brings a piece to an entry: choose the blue 1."),
            ),
            Walk(START, 210, 200): Prompts(
                N_("The 1 is spent. Now for the trick: choose the start again."),
                N_("With the 5, a second piece lands exactly on your first. Choose that one."),
                N_("A piece that is landed on gets beamed. Send it to the ring on the gate."),
            ),
            Walk(200, 236): Prompts(
                N_("The gate opens the small circle. Choose your piece on the gate."),
                N_("The 6 takes it half way round, to the pot beyond the stone. Choose the 6."),
            ),
        },
        N_("You are on the pot, in a single turn. From here the stone can be touched."),
    ),
    Lesson(
        N_("Your first card"),
        Position((Player((210, 236)), Player((412, 818))), _STONES, 0, (2, 8, 7)),
        {
            Touch(2): Prompts(
                N_("Venus is place 2, and you have rolled a 2. Spend it on the stone.")
            )
        },
        N_("The card of ROL is yours. Whoever first holds all three cards wins."),
    ),
)


def lesson(number: int) -> Lesson:
    if not 1 <= number <= len(LESSONS):
        raise NotFoundError(_("There is no such lesson."))
    return LESSONS[number - 1]


def attempt(lesson: Lesson, text: str | None) -> Draft:
    """Of all legal steps, the draft offers only the one that the lesson takes next."""
    draft = puzzles.practice(lesson.position, text)
    steps, done = list(lesson.steps), len(draft.parts)
    if draft.parts != tuple(map(str, steps[:done])):
        raise RefusedError(_("That is a legal move, but this lesson goes another way."))
    if done == len(steps):
        return replace(draft, walks={}, touches={}, prompts=Prompts(_(lesson.praise)), solved=True)
    step = steps[done]
    said = lesson.steps[step]
    prompts = Prompts(_(said.pick), said.land and _(said.land), said.beam and _(said.beam))
    if isinstance(step, Touch):
        return replace(draft, walks={}, prompts=prompts)
    origin, field = field_name(step.origin), field_name(step.landing)
    beams = () if step.beam is None else (field_name(step.beam),)
    landing = replace(draft.walks[origin][field], beams=beams)
    return replace(draft, walks={origin: {field: landing}}, touches={}, prompts=prompts)
