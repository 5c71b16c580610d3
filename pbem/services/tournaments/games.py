"""A tournament's games: opening them, settling those of absent players, and reading results."""

from datetime import datetime

from sqlalchemy import ColumnElement, Select, select, update

from pbem.engine.events import Ending
from pbem.engine.state import Phase
from pbem.services.archive import absences
from pbem.services.base.site import Transaction
from pbem.services.games import log, titles
from pbem.services.lobby import hosting
from pbem.services.play import advancing, calling, seating
from pbem.services.tournaments import finding, telling
from pbem.store.games import Absence, CallOff, Game, Seat
from pbem.store.mails import MailKind
from pbem.store.tournaments import Format, Pairing, Participant, Settled, Status, Tournament

# So many are opened in one transaction, for which SQLite's other writers wait.
BATCH = 10


def of_round(tournament: Tournament) -> Select[Pairing]:
    own = select(Pairing).filter_by(tournament_id=tournament.id, round=tournament.round)
    return own.order_by(Pairing.id)


def open_some(tx: Transaction, tournament: Tournament) -> bool:
    """False if all are open. A player is told of the round along with their last game."""
    unopened = of_round(tournament).filter_by(game_id=None, settled=None)
    batch = tx.db.scalars(unopened.limit(BATCH)).all()
    if not batch:
        return False
    tables = tx.db.scalars(unopened.with_only_columns(Pairing.entrants).offset(BATCH))
    later = {each for table in tables for each in table}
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
    places = {each.id: each for each in finding.participants(tx, tournament)}
    columns = Pairing.seated, Seat.game_id, Seat.number, Seat.player_id, Seat.unseated
    seats = select(*columns).select_from(Seat).join(Game).join(Pairing).where(*_running(tournament))
    for seated, game_id, number, player_id, unseated in tx.db.execute(
        seats.order_by(Seat.id)
    ).all():
        place = places[seated[number]]
        if place.status is Status.PLAYING and (unseated or place.player_id == player_id):
            continue
        if not tx.db.get_one(Game, game_id).seats[number].out:
            _settle(tx, log.lock(tx, game_id).seats[number], [places[each] for each in seated])
            return True
    return False


def move_end(tx: Transaction, tournament: Tournament, until: datetime) -> None:
    running = select(Game.id).where(*_running(tournament))
    tx.db.execute(running.order_by(Game.id).with_for_update(key_share=True))
    tx.db.execute(update(Game).where(*_running(tournament)).values(ends_by=until))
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
        title=titles.at_a_table(tournament.title + season, pairing.round, pairing.number),
        hints=tournament.hints,
        move_hours=tournament.move_hours,
        absence=Absence.RESIGN,
    )
    seated = [who for each in present if (who := each.player or each.computer)]
    game = hosting.start_unhosted(tx, seated, options, first_begins=True, part_of=tournament)
    pairing.game_id, pairing.seated = game.id, [each.id for each in present]


def _settle(tx: Transaction, seat: Seat, places: list[Participant]) -> None:
    """`places` are those of the whole table, by seat."""
    game, place = seat.game, places[seat.number]
    if game.ended_at or seat.out:
        return
    if all(each.out or places[each.number].status is not Status.PLAYING for each in game.seats):
        advancing.close(tx, game, CallOff.DESERTED)  # Or the last to be taken out would win.
    elif place.status is Status.PLAYING:
        if seat.player:
            seating.hand_over(tx, seat, place.computer or seating.STAND_IN)
        seat.unseated = True
    else:
        if place.status is Status.GONE and seat.player:
            absences.note(tx, seat)
        seat.unseated |= place.status is Status.REMOVED
        seating.take_out(tx, seat)
