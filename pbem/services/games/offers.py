"""The numbered choices of a decision. They are stored, so "2" means the same in every mail."""

from dataclasses import dataclass

from sqlalchemy import update

from pbem.engine import notation
from pbem.engine.errors import RuleError
from pbem.engine.moves import HOME_ALL, KEEP, Answer, Move
from pbem.engine.state import State
from pbem.i18n import _, all_of, ngettext
from pbem.render.sentences import advice, clearing, situation
from pbem.render.sentences.clearing import Advice
from pbem.render.sentences.outlook import outlook
from pbem.render.sentences.situation import Situation
from pbem.render.table import Table
from pbem.search.ideas import Suggestion
from pbem.search.suggestions import MAX_SUGGESTIONS, suggest
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site
from pbem.store.games import Ask

_CLEARING = (KEEP, HOME_ALL)


@dataclass(frozen=True, slots=True)
class Offer:
    number: int
    choice: Move | Answer
    text: str
    outlook: str = ""
    """What it gains, and what it leaves open."""


def listed(
    ask: Ask, table: Table, now: Situation | None = None, explained: int = MAX_SUGGESTIONS
) -> list[Offer]:
    """For an open ask. One that somebody's resigning has made illegal is left out.

    Given how things stand `now`, the first `explained` moves get their outlook. It is slow.
    """
    state = ask.seat.game.state
    assert state
    if state.clearing:
        return _for_clearing(state, ask.seat.number)
    offers: list[Offer] = []
    for number, suggestion in enumerate(_suggestions(ask), 1):
        try:
            text = advice.sentence(suggestion, state.position, table)
        except RuleError:
            continue
        then = outlook(suggestion, now) if now and len(offers) < explained else ""
        offers.append(Offer(number, suggestion.move, text, then))
    return offers


def situation_of(ask: Ask, table: Table) -> Situation:
    """For an open ask."""
    game = ask.seat.game
    assert game.state
    position, to_move = game.state.position, not ask.clearing
    return situation.of(position, table, ask.seat.number, hints=game.hints, to_move=to_move)


def sensible_answer(ask: Ask, table: Table) -> Advice | None:
    """To an open clearing, in a game with suggestions."""
    game = ask.seat.game
    if not (game.hints and game.state and game.state.clearing):
        return None
    return clearing.advise(game.state.position, table, ask.seat.number, game.state.clearing.place)


def choice(ask: Ask, text: str) -> Move | Answer:
    """Reads notation, or the number of an offer."""
    number = notation.tidy(text[: notation.MAX_LENGTH + 1])
    if not (number.isascii() and number.isdigit() and len(number) <= 2):
        state = ask.seat.game.state
        assert state
        return notation.read(text, state.position.board)
    choices = _CLEARING if ask.clearing else [each.move for each in _suggestions(ask)]
    if not 1 <= int(number) <= len(choices):
        raise RefusedError(_("There is no suggestion %(number)s.", number=number))
    return choices[int(number) - 1]


def settle(site: Site, ask_id: int) -> None:
    """Stores the suggestions before a mail first names them. The search holds no lock."""
    with site.reading() as tx:
        ask = tx.db.get_one(Ask, ask_id)
        if ask.suggestions is not None or ask.clearing or not ask.open:
            return
        found = _suggestions(ask)
    with site.writing() as tx:
        unsettled = update(Ask).where(Ask.id == ask_id, Ask.suggestions.is_(None))
        tx.db.execute(unsettled.values(suggestions=found))


def _suggestions(ask: Ask) -> tuple[Suggestion, ...]:
    game = ask.seat.game
    if ask.suggestions is not None:
        return ask.suggestions
    return suggest(game.state.position) if game.state and game.hints and ask.open else ()


def _for_clearing(state: State, seat: int) -> list[Offer]:
    assert state.clearing
    fields = state.position.on_ways(seat, state.clearing.place)
    count, named = len(fields), all_of(fields)
    keep = ngettext(
        "Keep your piece on %(fields)s", "Keep your pieces on %(fields)s", count, fields=named
    )
    home = ngettext("Send it back to the start", "Send them all back to the start", count)
    return [Offer(1, KEEP, keep), Offer(2, HOME_ALL, home)]
