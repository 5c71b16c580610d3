"""Whole games that were kept as records, and a way to play them again on the site."""

from pathlib import Path

from pbem.records import reading, verification
from pbem.records.entries import Act
from pbem.search.standing_orders import StandingOrders
from pbem.services.accounts import players
from pbem.services.base import user_input
from pbem.services.games import log
from pbem.services.play import seating, turns

FOLDER = Path(__file__).with_name("games")
DOCS = Path(__file__).parents[2] / "docs"
NAMES = ("anna", "ben", "cleo", "dora")


def text(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def verified(content, **mailed):
    data = content.encode() if isinstance(content, str) else content
    return verification.verify(reading.read(data), **mailed)


def play(world, name, *, until=None, **options):
    """The id of a game that went as the record says. It stops after an entry that `until` likes."""
    sheet = reading.read(text(name).encode())
    world.seeds = iter([sheet.tags["seed"].value])
    game = world.start(*NAMES[: sheet.entries[0][1].value], **options)
    for _line, entry in sheet.entries:
        token = entry.act in (Act.MOVES, Act.ANSWERS) and world.board(game, entry.seat)
        with world.site.writing() as tx:
            if token:
                turns.play(tx, turns.locked(tx, token.removeprefix("/m/")), entry.value)
            elif entry.act in (Act.JOINS, Act.RESIGNS):
                player = players.known_or_new(
                    tx, user_input.guest(f"{NAMES[entry.seat]}@example.org")
                )
                players.welcome(player)
                act = seating.sit if entry.act is Act.JOINS else seating.resign
                act(tx, log.lock(tx, game), player)
                log.lock(tx, game).seats[entry.seat].orders = StandingOrders()
        if until and until(entry):
            break
    return game
