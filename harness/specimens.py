"""A mail of every kind, each brought about the way a player would."""

from harness.positions import position
from harness.world import written
from pbem.services.accounts import players
from pbem.services.base import user_input
from pbem.services.operating import people
from pbem.services.waiting_room import entries
from pbem.services.waiting_room.wishes import Wish
from pbem.store.mails import MailKind

BOUNCE = "Action: failed\nDiagnostic-Code: smtp; 550 5.1.1 User unknown\n"


def every_kind(world, language="en"):
    """All that the world has sent by then."""
    world.with_settings(teach_newcomers=True)
    for name in "anna", "ben", "cleo", "dan":
        world.player(name, language=language)
    world.player("eve", language=language, notify="digest")
    with world.site.writing() as tx:
        people.invite(tx, [user_input.contact("finn@example.org")], language)
    _wait_in_vain(world)
    _set_a_table(world, language)
    _talk_through_a_turn(world)
    _clear_and_win(world)
    world.start("eve", "dan", position=position())
    bounced = world.last("dan", "start").sender
    world.receive(written(BOUNCE, From="MAILER-DAEMON@example.org", To=bounced))
    world.after(days=2, hours=20)
    _start_a_tournament(world, language)
    assert {mail.kind for mail in world.sent} == set(MailKind)
    return world.sent


def _wait_in_vain(world):
    with world.site.writing() as tx:
        entries.enter(tx, players.by_address(tx, "dan@example.org"), Wish())
    world.after(days=7)


def _set_a_table(world, language):
    anna = world.browser("anna", language)
    anna.press("/settings", address="anna.new@example.org")
    anna.press("/games/new", title="Office league", guests="ben@example.org cleo@example.org")
    world.reply(world.last("ben", "invitation"), {"en": "accept", "de": "annehmen"}[language])
    anna.press("/games/1", guests="dan@example.org")
    world.work()
    anna.press("/games/1", {"en": "Withdraw", "de": "Zurückziehen"}[language], near="da…@")


def _talk_through_a_turn(world):
    before = position([204, 305], [205, 336], roll=(1, 3, 6), cards=["ROL"])
    world.start("anna", "ben", title="Sunday round", position=before)
    turn = world.last("anna", "turn")
    for typed in "help", "rules", "games", "board", "resign", "pause", "S-999", "S-310?":
        world.reply(turn, typed)
    world.reply(turn, "S-310\nThe weather is fine.")
    world.reply(turn, "S-310\nsay: Who dares?")


def _clear_and_win(world):
    world.start("anna", "cleo", position=position([305, 336]), then=(5, 5, 3))
    world.reply(world.last("anna", "turn"), "pass")
    world.start("anna", "bot:strong", position=position([336], cards=["ROL", "SAM"]))
    world.reply(world.last("anna", "turn"), "T3")


def _start_a_tournament(world, language):
    asked = "new tournament Winter cup\ngus@example.org\nhal@example.org"
    world.receive(written(asked, From="cleo@example.org"))
    world.reply(world.last("cleo", "confirm"), "yes")
    for name in "gus", "hal":
        world.reply(world.last(name, "entry"), {"en": "accept", "de": "annehmen"}[language])
    world.reply(world.last("cleo", "round"), "say: Welcome, all!")
    world.reply(world.last("cleo", "confirm"), "yes")
    world.after(days=22)
