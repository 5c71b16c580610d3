"""What the holder of a move link is shown. Nothing here changes the game or rolls a die."""

from dataclasses import dataclass, replace

from pbem.engine import events
from pbem.engine import game as rules
from pbem.engine.errors import RuleError
from pbem.engine.moves import KEEP, PASS, Move
from pbem.i18n import _, all_of, ngettext
from pbem.render.pictures import svg
from pbem.render.pictures.scene import Scene
from pbem.render.sentences import refusals
from pbem.render.sentences.clearing import Advice
from pbem.services.base import calendars
from pbem.services.base.errors import AlreadyDecidedError, NotFoundError, RefusedError
from pbem.services.base.site import Transaction
from pbem.services.board import drafts, playback, prospects
from pbem.services.board.drafts import Draft
from pbem.services.board.playback import Playback
from pbem.services.games import asks, offers, views, visibility
from pbem.services.games.offers import Offer
from pbem.services.games.views import GameView, SeatView
from pbem.services.play import turns
from pbem.store.games import Ask, Seat


@dataclass(frozen=True, slots=True)
class Question:
    game: GameView
    me: SeatView
    news: list[events.Event]
    matters: str
    offers: list[Offer]
    sensible: Advice | None
    """The answer to a clearing, in a game with suggestions."""
    proposed: str | None
    """A move from a reply, which is not played yet."""
    plays_at: str | None
    """When that is played unless the player protests. Without it, it waits for their yes."""


@dataclass(frozen=True, slots=True)
class Aftermath:
    """For a spent link. `game` is None if it is private to this viewer."""

    heading: str | None
    """Says that the link's decision was made, if it was."""
    own_answer: str | None
    game: GameView | None
    news: list[events.Event]
    asked_again: bool
    newest: bool = False
    """Whether the link still serves for standing orders and table talk."""
    news_after: int = 0
    """The log entry of the seat's last move."""
    scene: Scene | None = None


def question(tx: Transaction, ask: Ask) -> Question:
    game = views.of(ask.seat.game, ask.seat.player_id)
    me = game.seats[ask.seat.number]
    now, player, until = offers.situation_of(ask, game.table), ask.seat.player, ask.held_until
    return Question(
        game=game,
        me=me,
        news=views.news(tx, ask.seat),
        matters=now.summary,
        offers=offers.listed(ask, game.table, now),
        sensible=offers.sensible_answer(ask, game.table),
        proposed=ask.proposal.move if ask.proposal else None,
        plays_at=calendars.in_words(until, calendars.zone_of(player)) if until and player else None,
    )


def draft(tx: Transaction, ask: Ask, text: str | None) -> Draft:
    """What `text` would do. Without it, this is the decision before anything is chosen."""
    game = _asking(ask)
    scene = game.scene(views.news(tx, ask.seat))
    try:
        made = (_clearing if scene.clearing else _move)(ask, game, scene, text)
    except RuleError as error:
        raise RefusedError(refusals.explain(error, game.table)) from error
    compared = prospects.compare(scene.position, made.scene.position, chances=game.hints)
    return replace(made, prospects=compared, chances_shown=game.hints)


def picture(ask: Ask, number: int) -> str:
    """Of the suggestion with this number."""
    game = _asking(ask)
    move = offers.choice(ask, str(number))
    if not (isinstance(move, Move) and move.steps):
        raise NotFoundError(_("There is no suggestion %(number)s.", number=number))
    return svg.move(replace(game.scene([]), viewer=ask.seat.number), move)


def news_playback(tx: Transaction, ask: Ask) -> Playback:
    """Of what has happened since the seat last moved."""
    game, news = _asking(ask), views.news(tx, ask.seat)
    return playback.leading_to(replace(game.scene(news), viewer=ask.seat.number), news)


def aftermath(tx: Transaction, ask: Ask, viewer_id: int | None) -> Aftermath:
    seat = ask.seat
    newest = asks.is_newest(tx, ask)
    heading = ask.answer and (_("Your answer is in") if ask.clearing else _("Your move is played"))
    # An older link may have been forwarded to a rival who has yet to answer.
    answer = own_answer(seat) if newest else None
    if not visibility.may_see(seat.game, viewer_id):
        return Aftermath(heading, answer, None, [], asked_again=False, newest=newest)
    news = views.news(tx, seat, with_own_move=True)
    again = seat.open_ask is not None and not seat.computer
    game = views.of(seat.game, viewer_id)
    scene = replace(game.scene(news), viewer=seat.number)
    return Aftermath(heading, answer, game, news, again, newest, seat.news_after, scene)


def own_answer(seat: Seat) -> str | None:
    """To a clearing that waits for others. Nobody else may be told."""
    clearing = seat.game.state and seat.game.state.clearing
    given = next((a for a in clearing.answers if a.seat == seat.number), None) if clearing else None
    if given is None:
        return None
    if not given.fields:
        return _("Your answer: your pieces stay.")
    return ngettext(
        "Your answer: your piece on %(fields)s goes home, once everybody has answered.",
        "Your answer: your pieces on %(fields)s go home, once everybody has answered.",
        len(given.fields),
        fields=all_of(given.fields),
    )


def _move(ask: Ask, game: GameView, scene: Scene, text: str | None) -> Draft:
    choice = None if text is None else offers.choice(ask, text)
    made = drafts.of_move(scene, choice, helped=game.hints)
    # Unused dice are meant only in a pass or a suggestion, however the move came onto the page.
    if choice == PASS:
        return replace(made, warning="")
    for offer in offers.listed(ask, game.table) if choice else ():
        if offer.choice == choice:
            return replace(made, warning="", prompts=replace(made.prompts, pick=offer.text))
    return made


def _clearing(ask: Ask, game: GameView, scene: Scene, text: str | None) -> Draft:
    assert game.state
    answer = KEEP if text is None else offers.choice(ask, text)
    home = rules.sent_home(game.state, ask.seat.number, answer)
    as_written = tuple(sorted(home, key=lambda field: (text or "").find(str(field))))
    made = drafts.of_clearing(scene, ask.seat.number, as_written)
    # "home all" stays as it is written, so that sending it twice counts as a repeat.
    return replace(made, move=str(answer), begun=text is not None)


def _asking(ask: Ask) -> GameView:
    """A token opens even a private game, but only for as long as its decision is open."""
    if not ask.open:
        raise AlreadyDecidedError(turns.decided(ask))
    return views.of(ask.seat.game)
