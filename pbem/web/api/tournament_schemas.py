"""What the API says of tournaments."""

from marshmallow import Schema, fields, validate

from pbem.competition.standings import TieBreak
from pbem.services.tournaments.listing import Shelf
from pbem.services.tournaments.tables import Zone
from pbem.store.columns import LARGEST_ID
from pbem.store.tournaments import Format, Settled, Stage, Status
from pbem.web.api.schemas import MOST_GAMES, Answer, about

_COUNTED = validate.Range(1, LARGEST_ID)


class Entrant(Answer):
    id = fields.Integer(**about("Names a place in this tournament, which a substitute keeps."))
    name = fields.String()
    status = fields.Enum(Status, by_value=fields.String)


class TournamentTerms(Answer):
    format = fields.Enum(Format, by_value=fields.String)
    table_size = fields.Integer()
    at_once = fields.Integer(allow_none=True, **about("A player's games at a time; null for all."))
    open = fields.Boolean(**about("Whether anybody may enter without an invitation."))
    programs = fields.Boolean(**about("Whether programs may take part."))
    hints = fields.Boolean()
    move_hours = fields.Integer()
    round_days = fields.Integer()


class Tournament(Answer):
    id = fields.Integer(attribute="row.id")
    title = fields.String(attribute="row.title")
    organiser = fields.String(allow_none=True, **about("A name."))
    terms = fields.Nested(TournamentTerms, attribute="row")
    stage = fields.Enum(Stage, by_value=fields.String, attribute="row.stage")
    playing = fields.Integer(**about("How many have entered, and are not withdrawn."))
    round = fields.Integer(attribute="row.round", **about("0 before the start."))
    rounds = fields.Integer(attribute="row.rounds")
    starts_at = fields.DateTime(attribute="row.starts_at", allow_none=True)
    round_ends_at = fields.DateTime(attribute="row.round_ends_at", allow_none=True)
    ended_at = fields.DateTime(attribute="row.ended_at", allow_none=True)
    winner = fields.Nested(Entrant, allow_none=True)
    season = fields.Integer(attribute="row.season")
    previous_season = fields.Integer(attribute="row.previous_id", allow_none=True)
    next_season = fields.Integer(attribute="next_season.id", dump_default=None, allow_none=True)


class Placed(Entrant):
    place = fields.Integer(allow_none=True, **about("Once the tournament is finished."))


class TournamentInFull(Answer):
    tournament = fields.Nested(Tournament)
    players = fields.List(fields.Nested(Placed))
    me = fields.Nested(Placed, allow_none=True, **about("Your own part, if you have one."))


class TournamentQuery(Schema):
    show = fields.Enum(Shelf, by_value=fields.String, load_default=None)
    mine = fields.Boolean(load_default=False, **about("The key holder's, and their invitations."))
    before = fields.Integer(load_default=None, validate=_COUNTED)
    limit = fields.Integer(load_default=20, validate=validate.Range(1, MOST_GAMES))


class Tournaments(Answer):
    tournaments = fields.List(fields.Nested(Tournament))
    next = fields.String(allow_none=True, **about("The path of the next page."))


class StandingsLine(Answer):
    rank = fields.Integer()
    player = fields.Nested(Entrant, attribute="person")
    points = fields.Float()
    games = fields.Integer()
    wins = fields.Integer()
    tie_breaks = fields.List(fields.Float(), **about("In the order that the standings name."))
    luck = fields.Float(
        allow_none=True,
        **about("What an average game's dice added, from -1 to 1. Null without a review."),
    )
    zone = fields.Enum(
        Zone, by_value=fields.String, allow_none=True, **about("Where this rank leads.")
    )


class Section(Answer):
    number = fields.Integer(**about("0 for the whole field or a final, else a group or division."))
    name = fields.String()
    lines = fields.List(fields.Nested(StandingsLine))


class Standings(Answer):
    tie_breaks = fields.List(fields.Enum(TieBreak, by_value=fields.String))
    sections = fields.List(fields.Nested(Section))


class Pairing(Answer):
    section = fields.Integer()
    game = fields.Integer(attribute="game_id", allow_none=True)
    players = fields.List(fields.Nested(Entrant), attribute="people", **about("In order of play."))
    settled = fields.Enum(Settled, by_value=fields.String, allow_none=True)
    winners = fields.List(fields.Integer(), **about("Ids of its players."))
    corrected = fields.Boolean()


class RoundQuery(Schema):
    round = fields.Integer(load_default=None, validate=_COUNTED, **about("Else the present one."))


class Pairings(Answer):
    round = fields.Integer()
    pairings = fields.List(fields.Nested(Pairing))


class Bulletin(Answer):
    at = fields.DateTime()
    sentence = fields.String()
    quote = fields.String(**about("The organiser's own words, if any."))
    game = fields.Integer(attribute="game_id", allow_none=True)


class BulletinQuery(Schema):
    page = fields.Integer(load_default=1, validate=_COUNTED)


class Bulletins(Answer):
    bulletins = fields.List(fields.Nested(Bulletin))
    next = fields.String(allow_none=True, **about("The path of the next page."))
