"""Games with a true log, which a replay needs: `World.start(position=…)` leaves a gap in it."""

from pbem.engine import events
from pbem.engine.moves import KEEP
from pbem.records.record import Record
from pbem.search.computer import Level, choose_move
from pbem.services.games import log, lookup
from pbem.services.play import advancing
from pbem.services.replay import imports, records, replays
from pbem.services.replay.replays import Source


def play(world, game_id, until=lambda state: False):
    with world.site.writing() as tx:
        game = log.lock(tx, game_id)
        while not ((state := game.state).end or until(state)):
            choice = KEEP if state.clearing else choose_move(state.position, Level.MEDIUM, 0)
            advancing.decide(tx, game.seats[state.waiting_for[0]], choice)


def finished(world, **options):
    game_id = world.start("anna", "ben", **options)
    play(world, game_id)
    return game_id


def short(world, **options):
    """A game that is running, in its fourth turn."""
    game_id = world.start("anna", "ben", **options)
    play(world, game_id, until=lambda state: state.turn == 4 and not state.clearing)
    return game_id


def loaded(world, game_id):
    with world.site.reading() as tx:
        return replays.unchecked(tx, Source(game_id))


def imported(world, game_id):
    with world.site.writing() as tx:
        record = records.of(tx, lookup.unchecked(tx, game_id))
        return f"/imported/{imports.keep(tx, record, client='test', player_id=None)}"


def record_of(progresses):
    log = [e for each in progresses for e in each.events if not isinstance(e, events.Answered)]
    seats = range(len(progresses[-1].state.position.players))
    names, colours = tuple(f"P{seat}" for seat in seats), tuple(seat % 6 for seat in seats)
    return Record("", names, colours, "classic-1", "", None, tuple(log))
