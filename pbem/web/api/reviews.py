"""The review of a finished game."""

from dataclasses import asdict
from typing import Any

from marshmallow import Schema, fields, validate

from pbem.i18n import _
from pbem.search.review import summary
from pbem.search.review.findings import Choice, Chooser, Findings, Grade
from pbem.services.base.errors import RefusedError
from pbem.services.games import lookup
from pbem.services.replay import replays
from pbem.services.replay.replays import Source
from pbem.services.review import orders
from pbem.services.review.orders import Standing
from pbem.web import context
from pbem.web.api import callers
from pbem.web.api.routing import area, route
from pbem.web.api.schemas import Answer, about

blueprint = area("reviews")

_REFUSALS = {404: "There is no such game, or it is private.", 422: "The game is not over."}


def _by_seat(description: str) -> fields.List[float]:
    return fields.List(fields.Float(), metadata={"description": f"By seat. {description}"})


class JudgedChoice(Answer):
    seat = fields.Integer()
    clearing = fields.Integer(allow_none=True, metadata={"description": "Null for the move."})
    chooser = fields.Enum(Chooser, by_value=fields.String)
    grade = fields.Enum(Grade, by_value=fields.String)
    mistake = fields.Boolean(metadata={"description": "Whether the player is to blame for one."})
    played = fields.Float(metadata={"description": "The chance that it left the seat."})
    best = fields.Float()
    better = fields.String(allow_none=True, metadata={"description": "In notation."})


class JudgedTurn(Answer):
    number = fields.Integer()
    seat = fields.Integer()
    before = _by_seat("The chances before the first roll.")
    rolled = _by_seat("The chances after the last roll, with best play.")
    after = _by_seat("The chances after the move.")
    luck = _by_seat("What the rolls added.")
    choices = fields.List(fields.Nested(JudgedChoice))


class Tally(Answer):
    moves = fields.Integer()
    accuracy = fields.Float(allow_none=True, **about("The share of its moves that were sound."))
    luck = fields.Float(**about("What everybody's rolls added to its chance."))
    mistakes = fields.Integer()
    given_away = fields.Float(**about("The chance lost by choices that were not sound."))


class TurningPoint(Answer):
    turn = fields.Integer()
    seat = fields.Integer()
    kind = fields.String(validate=validate.OneOf(["roll", "mistake"]))


class Review(Answer):
    status = fields.String(validate=validate.OneOf(["none", "waiting", "ready", "failed"]))
    judge = fields.String(allow_none=True, metadata={"description": "Its version."})
    players = fields.List(fields.Nested(Tally), **about("By seat. Chances run from 0 to 1."))
    turning_points = fields.List(fields.Nested(TurningPoint))
    turns = fields.List(fields.Nested(JudgedTurn))


class ReviewOrder(Schema):
    """An empty object."""


@route(blueprint, "/games/<id:game_id>/review", Review, _REFUSALS)
def read_review(game_id: int) -> object:
    """Read the review of a finished game"""
    with context.site().reading() as tx:
        state = lookup.visible(tx, game_id, callers.reader_id(tx)).state
        if not (state and state.end):
            raise RefusedError(_("A game is reviewed once it is over."))
        return _described(orders.standing(tx, Source(game_id)))


@route(
    blueprint,
    "/games/<id:game_id>/review",
    Review,
    {**_REFUSALS, 429: "Too many reviews were asked for."},
    body=ReviewOrder,
    needs_key=True,
)
def order_review(game_id: int) -> object:
    """Ask for the review of a finished game that has none by today's judge"""
    with context.site().reading() as tx:
        replay = replays.load(tx, Source(game_id), callers.reader_id(tx))
    with context.site().writing() as tx:
        orders.order(tx, replay, client=context.client())
        return _described(orders.standing(tx, replay.source))


def _described(standing: Standing) -> dict[str, Any]:
    findings = standing.findings
    settled = "ready" if findings else "failed" if standing.failed else "none"
    described = {"status": "waiting" if standing.waiting else settled, "judge": standing.judge}
    empty: dict[str, Any] = {"players": [], "turning_points": [], "turns": []}
    return described | (_found(findings) if findings else empty)


def _found(findings: Findings) -> dict[str, Any]:
    return {
        "players": [summary.tally(findings, seat) for seat in range(len(findings.turns[0].after))],
        "turning_points": [
            {"turn": p.turn.number, "seat": p.seat, "kind": "mistake" if p.mistake else "roll"}
            for p in summary.turning_points(findings)
        ],
        "turns": [
            asdict(turn) | {"choices": list(map(_choice, turn.choices))} for turn in findings.turns
        ],
    }


def _choice(choice: Choice) -> dict[str, Any]:
    better = choice.move.move if choice.move else choice.answer
    return asdict(choice) | {
        "clearing": choice.place,
        "mistake": choice.is_mistake,
        "better": None if better is None else str(better),
    }
