"""The contents that teach: the rules, and a newcomer's few sentences beside a decision."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from pbem.engine import turn
from pbem.engine.errors import RuleError
from pbem.engine.state import State
from pbem.render.pictures import illustrations, png
from pbem.render.pictures.png import Png
from pbem.render.sentences import first_move, lessons
from pbem.render.sentences.lessons import Rule
from pbem.services.base.site import Transaction
from pbem.services.games import views
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.notify import newcomers
from pbem.store.games import Ask
from pbem.store.mails import Outgoing

MOST_LESSONS = 3


def rules(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    told = newcomers.told(tx, mail.player)
    if mail.thread is None and newcomers.ALL_RULES in told:
        raise NeedlessError("has had the rules")
    draft.lessons[newcomers.ALL_RULES] = []
    draft.context["is_taught"] = newcomers.NEW in told
    draft.pictures.update(_pictures(mail.player.language))


def first_game(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    told = newcomers.told(tx, mail.player)
    draft.context["is_first_game"] = newcomers.NEW in told and newcomers.GOAL not in told
    draft.context["has_rules"] = newcomers.ALL_RULES in told


def for_newcomer(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    ask = mail.ask
    if mail.player.program or not tx.site.settings.teach_newcomers:
        return
    told = newcomers.told(tx, mail.player)
    if not (ask and (state := ask.seat.game.state) and newcomers.NEW in told):
        return
    untold = (topic for topic in dict.fromkeys(_topics(tx, ask, state)) if topic not in told)
    for topic in mail.details.get("lessons") or list(untold)[:MOST_LESSONS]:
        is_goal = topic == newcomers.GOAL
        draft.lessons[topic] = _why(ask, state) if is_goal else [lessons.sentence(Rule(topic))]


def _topics(tx: Transaction, ask: Ask, state: State) -> Iterator[str]:
    """First what it takes to decide, and then what it takes to follow the story."""
    if state.clearing:
        yield from (Rule.DOUBLE, Rule.CLEARING)
    else:
        yield newcomers.GOAL
        for suggestion in (ask.suggestions or ())[:1]:
            with suppress(RuleError):  # Somebody's resigning has made it illegal.
                yield from lessons.in_move(turn.play(state.position, suggestion.move).deeds)
    yield from lessons.in_story(views.news(tx, ask.seat, with_own_move=True))
    if not state.clearing:
        yield from lessons.in_position(state.position)


def _why(ask: Ask, state: State) -> list[str]:
    """How the first suggestion serves the goal, and then its steps."""
    for first in (ask.suggestions or ())[:1]:
        with suppress(RuleError):
            facts = first, state.position, views.table(ask.seat.game)
            return [first_move.purpose(*facts), *first_move.steps(*facts)]
    return []


@cache
def _pictures(_language: str) -> dict[str, Png]:
    return {name: png.squeezed(png.of(each)) for name, each in illustrations.for_mail().items()}
