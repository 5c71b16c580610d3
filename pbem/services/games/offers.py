"""The numbered choices of a decision. They are stored, so "2" means the same in every mail."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, select, update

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
from pbem.search.ideas import Idea, Suggestion
from pbem.search.standing_orders import ClearingOrder
from pbem.search.suggestions import MAX_SUGGESTIONS, suggest
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site
from pbem.services.games import views
from pbem.store.games import Ask, Game, Seat
from pbem.store.players import Player

_CLEARING = (KEEP, HOME_ALL)
_UNSETTLED = (
    select(Ask.id, Game.state)
    .join_from(Ask, Seat)
    .join(Game)
    .where(Ask.open, ~Ask.clearing, Ask.suggestions.is_(None), Game.hints)
)
_LEAST_DOUBT = 0.001


@dataclass(frozen=True, slots=True)
class Offer:
    number: int
    choice: Move | Answer
    text: str
    outlook: str = ""
    """What it gains, and what it leaves open."""
    chance: float | None = None
    """To win the game after it, if the player wants to know. Only a win has 1, and none has 0."""

    @property
    def has_steps(self) -> bool:
        return isinstance(self.choice, Move) and bool(self.choice.steps)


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
    with_chances = bool(ask.seat.player and ask.seat.player.winning_chances)
    for number, suggestion in enumerate(_suggestions(ask), 1):
        try:
            text = advice.sentence(suggestion, state.position, table)
        except RuleError:
            continue
        then = outlook(suggestion, now) if now and len(offers) < explained else ""
        chance = _chance(suggestion) if with_chances else None
        offers.append(Offer(number, suggestion.move, text, then, chance))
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


def why_asked(seat: Seat) -> str:
    """If `always sensible` has left the open clearing to its player."""
    state = seat.game.state
    if not (state and state.clearing and seat.open_ask):
        return ""
    if seat.orders.clearing is not ClearingOrder.SENSIBLE:
        return ""
    table = views.table(seat.game)
    return clearing.why_asked(state.position, table, seat.number, state.clearing.place)


def choice(ask: Ask, text: str) -> Move | Answer:
    """Reads notation, or the number of an offer."""
    if (number := number_in(text)) is None:
        state = ask.seat.game.state
        assert state
        return notation.read(text, state.position.board)
    choices = _CLEARING if ask.clearing else [each.move for each in _suggestions(ask)]
    if not 1 <= number <= len(choices):
        raise RefusedError(_("There is no suggestion %(number)s.", number=number))
    return choices[number - 1]


def number_in(text: str) -> int | None:
    number = notation.tidy(text[: notation.MAX_LENGTH + 1])
    return int(number) if number.isascii() and number.isdigit() and len(number) <= 2 else None


def settle(site: Site, ask_id: int) -> None:
    """Stores the suggestions before anything shows or plays one. The search holds no lock."""
    _settle(site, Ask.id == ask_id)


def settle_by_token(site: Site, tokens: Iterable[str]) -> None:
    _settle(site, Ask.token.in_([token.lower() for token in tokens]))


def settle_for(site: Site, player: Player) -> None:
    _settle(site, (Seat.player_id == player.id) & Seat.computer.is_(None))


def forget_chances(game: Game) -> None:
    """For a table that somebody has joined or left. The moves keep their numbers."""
    for ask in game.open_asks:
        if ask.suggestions:
            ask.suggestions = tuple(replace(each, chance=None) for each in ask.suggestions)


def _settle(site: Site, which: ColumnElement[bool]) -> None:
    with site.reading() as tx:
        unsettled = tx.db.execute(_UNSETTLED.where(which)).all()
    for ask_id, state in unsettled:
        assert state
        found = suggest(state.position)
        with site.writing() as tx:
            first = update(Ask).where(Ask.id == ask_id, Ask.suggestions.is_(None))
            tx.db.connection().execute(first.values(suggestions=found))


def _suggestions(ask: Ask) -> tuple[Suggestion, ...]:
    game = ask.seat.game
    if ask.suggestions is None and game.state and game.hints and ask.open:
        ask.suggestions = suggest(game.state.position)  # It was asked just after `settle` looked.
    return ask.suggestions or ()


def _chance(suggestion: Suggestion) -> float | None:
    if suggestion.idea is Idea.WIN:
        return 1.0
    if suggestion.chance is None:
        return None
    return round(min(max(suggestion.chance, _LEAST_DOUBT), 1 - _LEAST_DOUBT), 3)


def _for_clearing(state: State, seat: int) -> list[Offer]:
    assert state.clearing
    fields = state.position.on_ways(seat, state.clearing.place)
    count, named = len(fields), all_of(fields)
    keep = ngettext(
        "Keep your piece on %(fields)s", "Keep your pieces on %(fields)s", count, fields=named
    )
    home = ngettext("Send it back to the start", "Send them all back to the start", count)
    return [Offer(1, KEEP, keep), Offer(2, HOME_ALL, home)]
