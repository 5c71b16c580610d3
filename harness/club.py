"""A club whose members play in a `World`'s tournaments."""

from sqlalchemy import select

from pbem.engine.state import Phase
from pbem.services.accounts import players
from pbem.services.base import user_input
from pbem.services.games import asks, log
from pbem.services.play import seating, turns
from pbem.services.tournaments import entering, finding, planning, ranking
from pbem.services.tournaments.plans import Plan
from pbem.store.games import Game
from pbem.store.players import Notify
from pbem.store.tournaments import Status


def names(count):
    """Letters only, since a name is guessed from the letters of an address."""
    return [f"{chr(97 + n % 26)}{chr(97 + n // 26)}na" for n in range(count)]


def member(tx, name):
    return players.known_or_new(tx, user_input.contact(f"{name}@example.org"))


def organise(world, members, *, accepted=True, quiet=True, **terms):
    """The id of a tournament by Olga, who does not play. `quiet` members get no turn mails."""
    with world.site.writing() as tx:
        olga = member(tx, "olga")
        olga.confirmed = True
        guests = [user_input.guest(m if ":" in m else f"{m}@example.org") for m in members]
        tournament, _said = planning.create(tx, olga, Plan("Cup", **terms), guests, plays=False)
        for invited in finding.participants(tx, tournament, Status.INVITED):
            invited.player.notify = Notify.NEVER if quiet else Notify.AT_ONCE
            if accepted:
                entering.accept(tx, invited)
    return tournament.id


def running_games(tx, tournament_id):
    query = select(Game).where(Game.tournament_id == tournament_id, Game.phase != Phase.OVER)
    return tx.db.scalars(query.order_by(Game.id)).all()


def settle_round(world, tournament_id, strength=lambda name: name):
    """In each running game all resign but the strongest: by default, the last in the alphabet."""
    with world.site.writing() as tx:
        for game in running_games(tx, tournament_id):
            game = log.lock(tx, game.id)
            seated = sorted((s.player for s in game.people), key=lambda p: strength(p.name.lower()))
            for loser in seated[:-1]:
                seating.resign(tx, game, loser)
    return world.work()


def play_out(world, tournament_id, **how):
    world.work()
    for _ in range(200):
        with world.site.reading() as tx:
            if finding.get(tx, tournament_id).ended_at:
                return
        settle_round(world, tournament_id, **how)
    raise AssertionError("It does not end.")


def move(world, *members, only_in=None):
    """Each takes all the decisions that wait for them."""
    for name in members:
        with world.site.reading() as tx:
            waiting = asks.waiting_for(tx, member(tx, name))
            tokens = [ask.token for ask in waiting if only_in in (None, ask.seat.game_id)]
        for token in tokens:
            with world.site.writing() as tx:
                log.lock_by_token(tx, token)
                ask = asks.by_token(tx, token)
                if ask.open:
                    turns.play(tx, ask, "keep" if ask.clearing else "pass")


def table(world, tournament_id):
    """By section, the names and points in order."""
    with world.site.reading() as tx:
        sections = ranking.sections(tx, finding.get(tx, tournament_id))
        return {
            number: [(_name(line.participant), line.points) for line in lines]
            for number, lines in sections.items()
        }


def part(tx, tournament_id, name):
    return finding.part_of(tx, finding.get(tx, tournament_id), member(tx, name).id)


def _name(participant):
    player = participant.player
    return player.name.lower() if player else participant.computer
