"""A site with an operator, Olga, and something on each of her pages."""

from harness.positions import position
from harness.world import written
from pbem.services.operating import daily_backups
from pbem.store.games import Access
from tests.mail.helpers import returned
from tests.operating.helpers import Refusing, send_all

NOTE = "Wait until Ben leaves the pot"
OWN_TITLE = "Thrashing my brother"
UNREPORTED = "Nobody minds this remark"
OFFENCE = "You play like a potato"


def operator(world, language="en"):
    world.with_settings(operators="olga@example.org")
    return world.browser("olga", language)


def fill(world):
    """Tokens lie in bodies, senders, bounces, a server's answers, a title and a message."""
    anna = world.browser("anna")
    world.start("anna", "ben", title="Sunday round", access=Access.PRIVATE, position=position())
    turn = world.last("anna", "turn")
    anna.submit("/games/1/notes", notes=NOTE, title=OWN_TITLE)
    world.reply(turn, f"say: {UNREPORTED}")
    world.reply(turn, f"say: {OFFENCE}, see {turn.board.upper()}")
    world.browser("ben").press("/games/1/report", "Report", near=OFFENCE)
    world.receive(written(turn.text, From=turn.reply_to))

    title = f"See {turn.board.rpartition('/')[2]}"
    world.start("cloe", "anna", "bot:easy", title=title, position=position([], [], []))
    lost = world.last("cloe", "turn")
    world.receive(returned(lost, f"550 5.1.1 <{lost.sender}> User unknown, {lost.board}"))
    over = world.start("anna", "ben", position=position([336], cards=["ROL", "SAM"]))
    world.play(over, "T3")
    world.work()

    world.start("ben", "dan")
    cut = turn.reply_to[:16] + "\r\n " + turn.reply_to[16:]
    send_all(world, Refusing(f"451 4.7.1 <{{sender}}> greylisted, also {cut}"))
    daily_backups.make(world.site)
