"""Creating a game, joining an open one, starting it, and leaving it."""

from typing import Any

from marshmallow import fields, validate

from pbem.engine.position import MAX_PLAYERS
from pbem.services.base import user_input
from pbem.services.games import clocks, gathering_words, lookup, views
from pbem.services.lobby import api_access, hosting, joining
from pbem.services.play import seating
from pbem.store.games import Absence, Access
from pbem.web import context
from pbem.web.api import callers, games, repeats, schemas
from pbem.web.api.routing import area, route
from pbem.web.api.schemas import Answer, about

blueprint = area("tables", example='{"request_id": "1", "guests": ["bot:strong"]}')

_USUAL = hosting.Options()
_HIDDEN = "There is no such game, or it is private."


class NewGame(repeats.Named):
    guests = fields.List(
        fields.String(),
        load_default=list,
        validate=validate.Length(max=MAX_PLAYERS - 1),
        **about('Email addresses, and computer players such as "bot:strong".'),
    )
    title = fields.String(load_default=_USUAL.title, **about("Up to 60 characters."))
    access = fields.Enum(Access, by_value=fields.String, load_default=_USUAL.access)
    hints = fields.Boolean(load_default=_USUAL.hints)
    move_hours = fields.Integer(
        strict=True,
        allow_none=True,
        load_default=_USUAL.move_hours,
        validate=validate.Range(clocks.MIN_HOURS, clocks.MAX_HOURS),
        **about("Null for no clock."),
    )
    weekends_off = fields.Boolean(load_default=_USUAL.weekends_off)
    absence = fields.Enum(
        Absence, by_value=fields.String, load_default=_USUAL.absence, **about(schemas.ABSENCE)
    )
    latecomers = fields.Boolean(load_default=False)


class Guest(Answer):
    guest = fields.String(**about("As you wrote it."))
    awaited = fields.Boolean(**about("Whether the table waits for this guest."))
    note = fields.String(**about("What has become of the invitation, in words."))


class Created(Answer):
    game = fields.Nested(schemas.Game)
    guests = fields.List(fields.Nested(Guest), **about("Who was invited and has no seat."))


class OpenGames(Answer):
    games = fields.List(fields.Nested(schemas.Game))


@route(
    blueprint,
    "/games",
    Created,
    {
        400: "The body is not a JSON object.",
        422: "A member is wrong, or a guest cannot be invited.",
        429: "There were too many games or invitations today.",
    },
    body=NewGame,
    arranges=True,
)
def create_game(request_id: str, guests: list[str], **chosen: Any) -> object:
    """Create a game

    Unless it is open, it starts by itself once all guests have answered and two are seated.
    """
    with context.site().writing() as tx:
        host, options = callers.key_holder(tx), hosting.Options(**chosen)
        asked = [user_input.guest(each.strip()) for each in guests]
        game = repeats.once(
            tx, host, request_id, lambda: hosting.create(tx, host, options, asked)[0]
        )
        assert game
        lookup.visible(tx, game.id, host.id)  # By the time of a repeat, they may have left it.
        unseated = gathering_words.guests(game) if game.is_hosted_by(host.id) else []
        return {
            "game": games.described(views.of(game)),
            "guests": [{"guest": g.label, "awaited": g.awaited, "note": g.note} for g in unseated],
        }


@route(blueprint, "/open-games", OpenGames, {})
def list_open_games() -> object:
    """List the games that anybody may join, the newest first

    They are those with a free seat among the newest 100. With a key, only those that its holder
    can join.
    """
    with context.site().reading() as tx:
        holder = callers.key_holder(tx) if callers.key_given() else None
        return {"games": list(map(games.described, api_access.open_to(tx, holder)))}


@route(
    blueprint,
    "/games/<id:game_id>/join",
    schemas.Game,
    {404: _HIDDEN, 422: "No seat is free for you."},
    post=True,
    arranges=True,
)
def join_game(game_id: int) -> object:
    """Take a seat in an open game"""
    with context.site().writing() as tx:
        joining.join_open(tx, game_id, callers.key_holder(tx))
        return games.described(views.of(lookup.unchecked(tx, game_id)))


@route(
    blueprint,
    "/games/<id:game_id>/start",
    schemas.Game,
    {404: _HIDDEN, 422: "You are not its host, you sit alone, or it is over."},
    post=True,
    arranges=True,
)
def start_game(game_id: int) -> object:
    """Start a game that I host, with those who are seated"""
    with context.site().writing() as tx:
        game = hosting.hosted(tx, game_id, callers.key_holder(tx))
        seating.start(tx, game)
        return games.described(views.of(game))


@route(
    blueprint,
    "/games/<id:game_id>/resign",
    schemas.Game,
    {404: _HIDDEN, 422: "You have no seat in it, or it is over."},
    post=True,
    arranges=True,
)
def resign_game(game_id: int) -> object:
    """Resign, or before the start give my seat back"""
    with context.site().writing() as tx:
        return games.described(views.of(api_access.resign(tx, callers.key_holder(tx), game_id)))
