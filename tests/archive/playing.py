"""Short ways to bring games to an end, and to look at what the archive made of them."""

from dataclasses import replace

from sqlalchemy import select

from pbem.engine.game import Progress
from pbem.engine.notation import read
from pbem.engine.position import Player as Holding
from pbem.engine.stones import Stone
from pbem.services.accounts import players
from pbem.services.archive import finding, queries, signatures
from pbem.services.base import user_input
from pbem.services.games import log
from pbem.services.play import advancing, seating
from pbem.store.archive import Profile, Rating


def player(tx, name):
    return name and players.by_address(tx, f"{name}@example.org")


def player_id(world, name):
    with world.site.reading() as tx:
        return player(tx, name).id


def confirm(world, name):
    with world.site.writing() as tx:
        players.welcome(players.known_or_new(tx, user_input.contact(f"{name}@example.org")))


def signed_in(world, name):
    """A client of that player, without the wait for a mail."""
    confirm(world, name)
    client = world.app.test_client()
    with world.site.reading() as tx, client.session_transaction() as session:
        session["player"] = player(tx, name).session_token
    return client


def move(tx, game, seat, text, *, turn=None, agent=None):
    """Plays for `seat`, which is first put on the pot of the one stone that it lacks."""
    ready = Holding((136,), (Stone.BUK, Stone.ROL))
    position = game.state.position
    others = tuple(replace(each, fields=()) for each in position.players)
    position = replace(position, players=others, stones=(3, 2, 1), active=seat, roll=(1, 3, 6))
    state = replace(
        game.state,
        position=position.with_player(seat, ready),
        clearing=None,
        turn=turn or game.state.turn,
        decision=game.state.decision + 1,
    )
    advancing.advance(tx, game, Progress(state))
    advancing.decide(tx, game.seats[seat], read(text), agent)


def win(world, game_id, seat=0, *, turns=None):
    with world.site.writing() as tx:
        move(tx, log.lock(tx, game_id), seat, "T1", turn=turns)
    world.wait(hours=1)
    return game_id


def won(world, *names, turns=None, **options):
    """The id of a game that the first of `names` has won with three cards."""
    return win(world, world.start(*names, **options), turns=turns)


def under_way(world, *names):
    """The id of a game in which everybody has made a move."""
    game_id = world.start(*names)
    with world.site.writing() as tx:
        game = log.lock(tx, game_id)
        for seat in range(len(names)):
            move(tx, game, seat, "pass")
    return game_id


def resign(world, game_id, name):
    with world.site.writing() as tx:
        seating.resign(tx, log.lock(tx, game_id), player(tx, name))
    world.wait(hours=1)
    return game_id


def rename(world, name, new_name):
    with world.site.writing() as tx:
        player(tx, name).name = new_name


def search(world, viewer=None, cursor=None, size=20, **arguments):
    with world.site.reading() as tx:
        query = queries.parse(arguments)
        return finding.search(tx, query, player(tx, viewer), cursor, size)


def found(world, viewer=None, **arguments):
    return [game.id for game in search(world, viewer, **arguments).games]


def profile(world, name):
    with world.site.reading() as tx:
        return tx.db.get(Profile, player(tx, name).id)


def points(world, *names):
    return [profile(world, name).points for name in names]


def standings(world):
    """Every stored figure."""
    with world.site.reading() as tx:
        tables = (Profile.__table__, Rating.__table__)
        return [tx.db.execute(select(each).order_by(*each.primary_key)).all() for each in tables]


def signed(world, viewer=None):
    with world.site.reading() as tx:
        return [
            (each.name, each.game_id) for each in signatures.back(tx, player(tx, viewer), None)[0]
        ]
