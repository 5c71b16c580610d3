"""The promises of a tournament from which nobody withdraws. They work like those of `audit`."""

from collections import Counter

from sqlalchemy import select

from pbem.competition import standings
from pbem.competition.results import Result
from pbem.engine.dice import seeded
from pbem.store.games import Entry, Game
from pbem.store.tournaments import Line, Pairing, Participant, Stage, Tournament
from tests.drill.audit import round_of
from tests.replaying import replay


def pairings(db):
    """Each has one game, with its players in their order, and each game has its pairing."""
    places = _places(db)
    games = {game.id: game for game in _games(db)}
    for pairing in db.scalars(select(Pairing)):
        if (game := games.pop(pairing.game_id, None)) is None:
            yield f"Pairing {pairing.id} has no game."
        elif [places.get(seat.player_id) for seat in game.seats] != pairing.entrants:
            yield f"Game {game.id} does not seat the players of its pairing."
    for game_id in games:
        yield f"Game {game_id} has no pairing."


def mails(db, deliveries):
    """Everybody had one for each round, and one at the end. A repeat has the same key."""
    rounds = db.scalars(select(Tournament.rounds)).one()
    own = (m for m in deliveries if not m.game and m.kind != "rules")
    told = {(m.to, m.kind, round_of(m), m.key) for m in own}
    had = Counter(mail[:3] for mail in told)
    occasions = [*(("round", number) for number in range(1, rounds + 1)), ("ranking", None)]
    due = {
        (participant.player.address, *occasion)
        for participant in db.scalars(select(Participant))
        for occasion in occasions
    }
    for mail in due | had.keys():
        if had[mail] != (mail in due):
            yield f"The mail {mail} was sent {had[mail]} times."


def outcome(db):
    """The standings are those that follow from the games' logs, and their first has won."""
    places, results = _places(db), []
    for game in _games(db):
        log = db.scalars(select(Entry.event).filter_by(game_id=game.id).order_by(Entry.number))
        state = list(replay(log, seeded(game.seed)))[-1].state
        if state.end is None:
            yield f"Game {game.id} is still running."
            continue
        table = tuple(places[seat.player_id] for seat in game.seats)
        winners = tuple(table[seat] for seat in state.end.sharers or [state.end.winner])
        cards = tuple(len(set(player.cards)) for player in state.position.players)
        results.append(Result(table, winners, cards))
    field = select(Participant.id).where(Participant.lot.is_not(None)).order_by(Participant.lot)
    anew = standings.standings(db.scalars(field).all(), results, standings.ALL_PLAY_ALL)
    for due, line in zip(anew, db.scalars(select(Line).order_by(Line.rank)), strict=True):
        stored = line.participant_id, line.points, line.games, line.wins, line.tie_breaks
        if stored != (due.entrant, due.points, due.games, due.wins, [*map(float, due.tie_breaks)]):
            yield f"The standings hold {stored}, but the logs give {due}."
    is_over = db.scalars(select(Tournament.stage)).one() is Stage.FINISHED
    winners = db.scalars(select(Participant.id).filter_by(place=1)).all()
    if not is_over or winners != [anew[0].entrant]:
        yield "The tournament has not named its leader as the winner."


def _places(db):
    return dict(db.execute(select(Participant.player_id, Participant.id)).all())


def _games(db):
    return db.scalars(select(Game).where(Game.tournament_id.is_not(None))).all()
