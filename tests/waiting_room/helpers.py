from sqlalchemy import select

from pbem.services.accounts import players
from pbem.services.waiting_room import entries
from pbem.services.waiting_room.wishes import Wish
from pbem.store.archive import Profile
from pbem.store.games import Game


def person(tx, name):
    return players.by_address(tx, f"{name}@example.org")


def member(world, name, points=None, **changes):
    """Returns the player's id."""
    world.player(name, confirmed=True, name_guessed=False, **changes)
    with world.site.writing() as tx:
        profile = tx.db.get_one(Profile, person(tx, name).id)
        profile.points = points or profile.points
        return profile.player_id


def enter(world, name, points=None, **wish):
    """Returns the id of the game, if there is one at once."""
    member(world, name, points)
    with world.site.writing() as tx:
        game = entries.enter(tx, person(tx, name), Wish(**wish))
        return game and game.id


def waiting(world, name):
    with world.site.reading() as tx:
        return entries.of(tx, person(tx, name))


def tables(world):
    """Who sits in each running game that has no host."""
    with world.site.reading() as tx:
        games = tx.db.scalars(select(Game).filter_by(host_id=None, ended_at=None).order_by(Game.id))
        return [
            [seat.player.name.lower() if seat.player else seat.computer for seat in game.seats]
            for game in games
        ]
