import re

from lxml import html

from harness.world import written

GAME = "/games/1"


def says(page):
    """What a person reads on a page, or in a mail."""
    text = getattr(page, "words", None) or html.fromstring(page.text).text_content()
    return " ".join(re.sub("[\u2066-\u2069]", "", text).split())


def addresses(*names):
    return " ".join(f"{name}@example.org" for name in names)


def create(host, *guests, **fields):
    return host.press("/games/new", "Create the game", guests=addresses(*guests), **fields)


def invite(host, *guests, **fields):
    return host.press(GAME, "Invite", guests=addresses(*guests), **fields)


def link(world, guest):
    return world.last(guest, "invitation").link("/invitation/")


def accept(world, guest):
    """By reply, so that it takes no name."""
    return world.reply(world.last(guest, "invitation"), "accept")


def decline(world, guest):
    return world.reply(world.last(guest, "invitation"), "decline")


def confirmed(world, mail, words):
    """The mails that follow a command and the yes to its question."""
    (question,) = world.reply(mail, words)
    assert question.kind == "confirm", question.words
    return world.reply(question, "yes")


def create_by_mail(world, *guests):
    (question,) = world.receive(written(f"new {addresses(*guests)}", From="anna@example.org"))
    return to("anna", world.reply(question, "yes"))


def to(name, mails):
    """The one of these mails that went to `name`."""
    (mail,) = (mail for mail in mails if mail.to == f"{name}@example.org")
    return mail


def phase(world, game=1):
    return world.game(game)["phase"]
