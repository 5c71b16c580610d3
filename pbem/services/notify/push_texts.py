"""What a push says. Its path needs the signed-in session, so it holds no token."""

import json
from dataclasses import asdict, dataclass
from textwrap import shorten

from pbem import i18n
from pbem.i18n import _, isolated
from pbem.render.places import place_name
from pbem.render.sentences import narration
from pbem.services.base.site import Transaction
from pbem.services.games import asks, clocks, gathering, lookup, offers, urgency, views
from pbem.settings import NAME
from pbem.store.games import Ask, Game
from pbem.store.mails import Call, Push
from pbem.store.players import Player

# A lock screen shows a few lines, and a push service takes 4 KB.
_LONGEST_NEWS = 200


@dataclass(frozen=True, slots=True)
class Text:
    title: str
    body: str
    path: str
    asks: bool = False
    """Whether it is outdated once its game no longer waits."""


def topic(call: Call) -> str:
    """A push replaces the one before it with the same topic."""
    return f"game-{call.game_id}" if call.game_id else "test"


def content(tx: Transaction, call: Call) -> bytes:
    """As the service worker reads it."""
    player = call.player
    with i18n.speaking(player.language):
        text = _text(tx, call)
    facts = {"tag": topic(call), "game": call.game_id, "lang": player.language}
    waiting = len(asks.waiting_for(tx, player))
    return json.dumps(asdict(text) | facts | {"waiting": waiting}, ensure_ascii=False).encode()


def _text(tx: Transaction, call: Call) -> Text:
    if call.ask:
        return _ask(tx, call.ask, reminder=call.push is Push.REMINDER)
    if call.game is None:
        return Text(NAME, _("This is a test. Notifications reach this device."), "/settings")
    if call.push is Push.INVITATION:
        return _invitation(call.game, call.player)
    return _over(call.game, call.player)


def _ask(tx: Transaction, ask: Ask, *, reminder: bool) -> Text:
    game = views.of(ask.seat.game, ask.seat.player_id)
    assert game.state
    if game.state.clearing:
        what = _("Stay on %(place)s or go home?", place=place_name(game.state.clearing.place))
        roll = None
    else:
        what = _("Still your move") if reminder else _("Your move")
        assert game.state.position.roll
        roll = _("You rolled %(roll)s.", roll=narration.numbers(game.state.position.roll))
    left = urgency.time_left(ask, tx.now).words
    facts = " ".join(filter(None, (roll, f"{left[0].upper()}{left[1:]}.")))
    body = "\n".join(filter(None, (facts, _news(tx, ask, game))))
    return Text(f"{what} · {isolated(game.title)}", body, f"/games/{game.id}/move", asks=True)


def _news(tx: Transaction, ask: Ask, game: views.GameView) -> str:
    """What cannot wait comes first, since a phone cuts the rest off."""
    happened, reader = views.news(tx, ask.seat), ask.seat.number
    story = narration.tell(happened, game.table, reader)
    latest = story[-1].text if story else ""
    if not ask.clearing and (headline := narration.headline(happened, game.table, reader)):
        latest = f"{headline}."
    situation = offers.situation_of(ask, game.table)
    urgent = situation.summary if situation.headline else ""
    return shorten(f"{urgent} {latest}", _LONGEST_NEWS, placeholder=" …")


def _invitation(game: Game, player: Player) -> Text:
    invitation = gathering.invitation_of(game, player.id)
    assert invitation
    title = _("%(name)s invites you to a game", name=isolated(invitation.inviter.name))
    return Text(title, f"{isolated(game.title)} · {clocks.pace(game.move_hours)}", "/")


def _over(game: Game, player: Player) -> Text:
    seat, end = lookup.seat_of(game, player.id), game.state and game.state.end
    won = seat and end and end.winner == seat.number and not seat.computer
    what = _("You have won") if won else _("The game is over")
    view = views.of(game, player.id)
    return Text(f"{what} · {isolated(view.title)}", view.status, f"/games/{game.id}")
