"""What the API takes and gives. The OpenAPI description is made from these."""

from typing import Any

from marshmallow import INCLUDE, Schema, fields, validate

from pbem.engine.events import Ending
from pbem.engine.state import Phase
from pbem.records.entries import Act
from pbem.search.standing_orders import ClearingOrder
from pbem.store.columns import LARGEST_ID
from pbem.store.games import Absence, Access

MOST_GAMES = 100
ABSENCE = "What becomes of the seat of a player who stops moving."


def about(description: str) -> dict[str, Any]:
    return {"metadata": {"description": description}}


class Answer(Schema):
    """Described so that a generated client counts on each member, and bears with new ones."""

    optional: tuple[str, ...] = ()

    class Meta:
        unknown = INCLUDE

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = field_name not in self.optional


class Error(Answer):
    error = fields.String(**about("A sentence that names the cause."))


class Holding(Answer):
    optional = ("out",)

    pieces = fields.List(
        fields.Integer(),
        attribute="fields",
        data_key="fields",
        **about("Where its pieces stand. Those not listed are in the start."),
    )
    cards = fields.List(fields.String())
    out = fields.Boolean(**about("Only for a seat that has resigned."))


class Position(Answer):
    players = fields.List(fields.Nested(Holding), **about("By seat, counted from 0."))
    stones = fields.Dict(
        fields.String(), fields.Integer(allow_none=True), **about("Places; null for the start.")
    )
    active = fields.Integer(**about("The seat whose turn it is."))
    roll = fields.List(fields.Integer(), **about("Blue, red, black."))


class Verdict(Answer):
    chances = fields.List(fields.Float(), **about("By seat, as the judge gave them, up to 1."))
    sharers = fields.List(fields.Integer(), **about("Seats, if it was too close for a winner."))


class Terms(Answer):
    access = fields.Enum(Access, by_value=fields.String)
    hints = fields.Boolean(**about("Whether moves are suggested."))
    move_hours = fields.Integer(allow_none=True, **about("Null for no clock."))
    weekends_off = fields.Boolean()
    absence = fields.Enum(Absence, by_value=fields.String, **about(ABSENCE))
    latecomers = fields.Boolean(**about("Whether anybody may join after the start."))


class Table(Answer):
    id = fields.Integer()
    title = fields.String(**about("A default title is in the reader's language."))
    rule_set = fields.String()
    names = fields.List(fields.String(), **about("By seat. Computers' names are translated."))
    free_seats = fields.Integer(**about("How many more can sit down."))
    terms = fields.Nested(Terms)
    phase = fields.Enum(Phase, by_value=fields.String)


class Game(Table):
    decision = fields.Integer(**about("Counts the game's decisions; 0 before the start."))
    waiting_for = fields.List(fields.Integer(), **about("The seats that still owe the decision."))
    clearing = fields.Integer(allow_none=True, **about("The place that may be cleared."))
    position = fields.Nested(Position, allow_none=True, **about("Null unless it has started."))
    winner = fields.Integer(allow_none=True, **about("A seat."))
    ending = fields.Enum(
        Ending,
        by_value=fields.String,
        allow_none=True,
        **about("Null until a game that has started is over."),
    )
    verdict = fields.Nested(Verdict, allow_none=True, **about("Of a game that the judge called."))
    commitment = fields.String(**about("The SHA-256 of the dice seed."))
    seed = fields.String(allow_none=True, **about("Null until the game is over."))
    tournament = fields.Integer(allow_none=True, **about("The id of its tournament, if any."))
    ends_by = fields.DateTime(allow_none=True, **about("When the judge calls it, if ever."))


class GameQuery(Schema):
    phase = fields.Enum(Phase, by_value=fields.String, load_default=None)
    mine = fields.Boolean(load_default=False, **about("The key holder's games, private ones too."))
    before = fields.Integer(
        load_default=None, validate=validate.Range(1, LARGEST_ID), **about("The id of a game.")
    )
    limit = fields.Integer(load_default=20, validate=validate.Range(1, MOST_GAMES))


class Games(Answer):
    games = fields.List(fields.Nested(Game))
    next = fields.String(allow_none=True, **about("The path of the next page."))


class Sitter(Answer):
    name = fields.String()
    colour = fields.String()


class Entry(Answer):
    optional = ("seat", "value")

    seat = fields.Integer()
    act = fields.Enum(Act, by_value=fields.String)
    value = fields.Raw(**about("A number of players, a roll, notation, or chances in percent."))


class Record(Answer):
    format = fields.String()
    rules = fields.String()
    title = fields.String()
    started = fields.String(allow_none=True)
    ended = fields.String(allow_none=True)
    commitment = fields.String()
    seed = fields.String(allow_none=True)
    fingerprint = fields.String(allow_none=True)
    players = fields.List(fields.Nested(Sitter))
    log = fields.List(fields.Nested(Entry))


class Offer(Answer):
    number = fields.Integer(**about("The same as in the mail. It can be sent as the move."))
    move = fields.String()
    chance = fields.Float(
        allow_none=True,
        **about(
            "To win the game after this move: 1 only for a win, and never 0. It is null for a"
            " clearing, if you have turned chances off, or if somebody has joined or left since."
        ),
    )


class Decision(Answer):
    id = fields.Integer(**about("Names one seat's part in one decision."))
    kind = fields.String(validate=validate.OneOf(["move", "clear"]))
    seat = fields.Integer()
    suggestions = fields.List(
        fields.String(),
        **about("In notation, as in the mail. A game without hints suggests no moves."),
    )
    offers = fields.List(fields.Nested(Offer), **about("The same, with numbers and chances."))
    clearing_order = fields.Enum(ClearingOrder, by_value=True, **about("Your standing order."))
    deadline = fields.DateTime(
        allow_none=True,
        **about(
            "In UTC, and null while the game is paused. While your clock waits for a mail,"
            " it is the earliest that the deadline can be."
        ),
    )
    last_moves = fields.List(
        fields.Nested(Entry),
        **about("The record's log from your last move on, at most 60 entries."),
    )
    game = fields.Nested(Game)


class Decisions(Answer):
    decisions = fields.List(fields.Nested(Decision))


class Choice(Schema):
    move = fields.String(
        required=True, **about("A move, an answer to a clearing, or a suggestion's number.")
    )
    clearing_order = fields.Enum(
        ClearingOrder,
        by_value=True,
        load_default=None,
        **about("For this game's later clearings."),
    )


class Played(Answer):
    played = fields.String(**about("The move as the site writes it."))
    game = fields.Nested(Game)
