"""A tournament's games: opening them, settling those of absent players, and reading results."""

from datetime import datetime

from sqlalchemy import ColumnElement, Select, exists, select

from pbem.engine.events import Ending
from pbem.engine.state import Phase
from pbem.services.archive import absences
from pbem.services.base.site import Transaction
from pbem.services.games import log
from pbem.services.lobby import hosting
from pbem.services.play import calling, seating
from pbem.services.tournaments import finding, telling
from pbem.store.games import Absence, Game, Seat
from pbem.store.mails import MailKind
from pbem.store.tournaments import Format, Pairing, Participant, Settled, Status, Tournament

# So many are opened in one transaction, for which SQLite's other writers wait.
BATCH = 25


def of_round(tournament: Tournament) -> Select[Pairing]:
    own = select(Pairing).filter_by(tournament_id=tournament.id, round=tournament.round)
    return own.order_by(Pairing.id)


def open_some(tx: Transaction, tournament: Tournament) -> bool:
    """False if all are open. A player is told of the round along with their last game."""
    unopened = of_round(tournament).filter_by(game_id=None, settled=None)
    pairings = tx.db.scalars(unopened).all()
    if not pairings:
        return False
    batch, later = pairings[:BATCH], {each for p in pairings[BATCH:] for each in p.entrants}
    playing = {each.id: each for each in finding.participants(tx, tournament, Status.PLAYING)}
    complete = {each for pairing in batch for each in pairing.entrants} - later
    told = (playing[each] for each in sorted(complete & playing.keys()))
    telling.mail(tx, MailKind.ROUND, told, round=tournament.round)
    for pairing in batch:
        _open(tx, tournament, pairing, [playing[p] for p in pairing.entrants if p in playing])
    return True


def collect(tx: Transaction, tournament: Tournament) -> list[Game]:
    """Takes over the results of the games that have ended, and returns those."""
    running = of_round(tournament).filter_by(settled=None).join(Game).add_columns(Game)
    ended = tx.db.execute(running.where(Game.phase == Phase.OVER)).all()
    for pairing, game in ended:
        state = game.state
        pairing.settled = Settled.CALLED if state.end.ending is Ending.CALLED else Settled.PLAYED
        pairing.winners = [pairing.seated[seat] for seat in calling.winners(state)]
        held = dict(zip(pairing.seated, state.position.players, strict=True))
        pairing.cards = [len(set(held[p].cards)) if p in held else 0 for p in pairing.entrants]
    return [game for _pairing, game in ended]


def settle_one_absence(tx: Transaction, tournament: Tournament) -> bool:
    """Of somebody withdrawn or replaced, who still sits in a game. False if nobody does."""
    is_there = exists().where(
        Participant.tournament_id == tournament.id,
        Participant.player_id == Seat.player_id,
        Participant.status == Status.PLAYING,
    )
    seats = select(Seat).join(Game).where(*_running(tournament), ~is_there)
    for seat in tx.db.scalars(seats.order_by(Seat.id)).all():
        pairing = tx.db.scalars(select(Pairing).filter_by(game_id=seat.game_id)).one()
        place = tx.db.get_one(Participant, pairing.seated[seat.number])
        is_taken = place.status is Status.PLAYING
        if not (seat.out or (is_taken and seat.unseated)):
            _settle(tx, log.lock(tx, seat.game_id), seat, place)
            return True
    return False


def move_end(tx: Transaction, tournament: Tournament, until: datetime) -> None:
    running = tx.db.scalars(select(Game.id).where(*_running(tournament)).order_by(Game.id)).all()
    for game in (log.lock(tx, game_id) for game_id in running):
        game.ends_by = None if game.ended_at else until
    tournament.round_ends_at = until


def _running(tournament: Tournament) -> tuple[ColumnElement[bool], ...]:
    return Game.tournament_id == tournament.id, Game.phase != Phase.OVER


def _open(
    tx: Transaction, tournament: Tournament, pairing: Pairing, present: list[Participant]
) -> None:
    if len(present) < 2:
        pairing.settled, pairing.winners = Settled.UNPLAYED, [each.id for each in present]
        return
    season = f" {tournament.season}" if tournament.format is Format.LEAGUE else ""
    options = hosting.Options(
        title=f"{tournament.title}{season} · {pairing.round}.{pairing.number}",
        hints=tournament.hints,
        move_hours=tournament.move_hours,
        absence=Absence.RESIGN,
    )
    seated = [who for each in present if (who := each.player or each.computer)]
    game = hosting.start_unhosted(tx, seated, options, first_begins=True, part_of=tournament)
    pairing.game_id, pairing.seated = game.id, [each.id for each in present]


def _settle(tx: Transaction, game: Game, seat: Seat, place: Participant) -> None:
    if game.ended_at or seat.out:
        return
    assert seat.player
    if place.status is Status.GONE:
        absences.note(tx, seat)
    elif place.status is not Status.LEFT:
        seat.unseated = True
    if place.status is not Status.PLAYING:
        seating.resign(tx, game, seat.player)
    elif game.people == [seat]:  # A game without people would be closed, and nobody would score.
        calling.call(tx, game)
    else:
        seating.hand_over(tx, seat, place.computer or seating.STAND_IN)
