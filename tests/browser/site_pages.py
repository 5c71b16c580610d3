"""A site with something on every page."""

from harness.positions import position
from pbem.store.games import Access
from pbem.web.app import create_app


def furnish(world, language="en"):
    """Returns the paths of the pages for anybody, and of those for Anna once she has signed in."""
    anna = world.browser("anna", language)
    anna.press("/games/new", title="Office league", access="open", guests="ben@example.org")
    before = position([305, 336], [310, 505], [900, 936], roll=(1, 8, 7), cards=["ROL"])
    game = world.start(
        "anna", "ben", "cleo", title="Sunday round", access=Access.OPEN, position=before
    )
    turn = world.last("anna", "turn")
    world.reply(turn, "say Who dares?")
    over = world.start("anna", "bot:strong", position=position([336], cards=["ROL", "SAM"]))
    world.play(over, "T3")
    anna.press("/settings", address="anna.new@example.org")
    world.browser(language=language).press("/sign-in", address="dan@example.org")
    world.work()

    world.site.settings.data_dir.joinpath("mailbox").mkdir()
    world.site.settings.data_dir.joinpath("mailbox", "1.eml").write_bytes(turn.data)
    world.app = create_app(world.site, local_mailbox=True)
    for_anybody = {
        "front": "/",
        "rules": "/rules",
        "lobby": "/lobby",
        "offline": "/app/offline",
        "sign-in": "/sign-in",
        "welcome": world.last("dan").link("/sign-in/"),
        "invitation": world.last("ben", "invitation").link("/invitation/"),
        "join": next(link for mail in world.sent for link in mail.links("/join/")),
        "watch": f"/games/{game}",
        "orders": turn.link("/orders/"),
        "unsubscribe": turn.link("/unsubscribe/"),
        "mailbox": "/mailbox",
        "mail": "/mailbox/1",
        "setup": "/setup",
    }
    for_anna = {
        "my-games": "/",
        "new-game": "/games/new",
        "waiting": "/games/1",
        "playing": f"/games/{game}",
        "notes": f"/games/{game}/notes",
        "over": f"/games/{over}",
        "settings": "/settings",
        "address": world.last("anna.new").link("/address/"),
    }
    return for_anybody, for_anna
