"""What a frozen site holds of the features that came after 0.1.0, each with people of its own."""

from dataclasses import dataclass, field, replace

from cryptography.hazmat.primitives.asymmetric import ec

from harness import club
from harness.positions import position
from harness.push_service import HOST, Phone
from pbem.records.fingerprint import fingerprint
from pbem.services.games import log
from pbem.services.notify import devices
from pbem.services.operating import acts, daily_backups
from pbem.services.operating.journal import Actor
from pbem.services.play import calling
from pbem.services.tournaments import finding, organising
from pbem.settings import SAVED
from pbem.setup import choices, mailboxes
from pbem.setup.logins import Login
from pbem.setup.mailboxes import Mailbox
from tests.programs.helpers import Bot
from tests.records import samples
from tests.waiting_room.helpers import enter

PASSWORD = ' "ü" $X %2F @:/ '


@dataclass
class Kept:
    """Each by its name."""

    facts: dict = field(default_factory=dict)
    mails: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)


def furnish(world):
    kept = Kept()
    for feature in (
        _tournament,
        _waiting_room,
        _held_move,
        _program,
        _called_and_reviewed_game,
        _own_title_and_planned_vacation,
        _device,
        _newcomer,
        _operator,
        _sign_in_code,
        _saved_settings,
        _daily_backup,
    ):
        feature(world, kept)
    return kept


def _tournament(world, kept):
    members = ["gus", "hal", "ida"]
    tournament = club.organise(world, members, accepted=False, quiet=False)
    for name in members:
        world.reply(world.last(name, "entry"), "accept")
    with world.site.writing() as tx:
        organising.write_to_all(tx, finding.get(tx, tournament), "Viel Glück!")
    kept.mails |= {kind: world.last("gus", kind) for kind in ("entry", "round", "bulletin")}
    kept.facts["tournament"] = world.guest.get(f"/api/v1/tournaments/{tournament}").json


def _waiting_room(world, _kept):
    enter(world, "jon", move_hours=24)


def _held_move(world, kept):
    kept.facts["held_game"] = world.start("kim", "leo", position=position(roll=(1, 3, 6)))
    world.reply(world.last("kim", "turn"), "S-310\nThe weather is fine.")
    kept.mails["held"] = world.last("kim", "held")


def _program(world, kept):
    kept.facts["program"] = Bot(world, "robo").headers


def _called_and_reviewed_game(world, kept):
    game = world.start("mia", "ned")
    for _turn in range(2):
        club.move(world, "mia", "ned")
    with world.site.writing() as tx:
        calling.call(tx, log.lock(tx, game))
    kept.facts["called_game"] = world.game(game)
    for suffix in "txt", "json":
        kept.files[f"called.{suffix}"] = world.guest.get(f"/games/{game}/record.{suffix}").data
    record = samples.verified(kept.files["called.txt"])
    mailed = {"commitment": record.commitment, "fingerprint": fingerprint(record.log)}
    kept.facts["called_values"] = mailed

    world.browser().press(f"/games/{game}/replay", "Review this game")
    world.work()
    kept.facts["review"] = world.guest.get(f"/api/v1/games/{game}/review").json


def _own_title_and_planned_vacation(world, _kept):
    game = world.start("pam", "quin", position=position())
    world.reply(world.last("pam", "turn"), "vacation 7 from 3 March")
    world.browser("pam").press(f"/games/{game}/notes", title="Gegen Quin", notes="Töpfe zuerst")


def phone(endpoint, site_key):
    """Always with the same keys, so that a test can read what is pushed to a frozen device."""
    return Phone(endpoint, site_key, ec.derive_private_key(7, ec.SECP256R1()), b"sixteen bytes...")


def _device(world, kept):
    """Its push is still to be sent."""
    with world.site.writing() as tx:
        kept.facts["push_key"] = devices.public_key(tx)
        subscription = phone(f"https://{HOST}/to/sue", kept.facts["push_key"]).subscription
        devices.add(tx, club.member(tx, "sue"), "Sue's phone", **subscription)
    world.start("sue", "tom", position=position(), title="Pushed")


def _newcomer(world, kept):
    world.with_settings(teach_newcomers=True)
    kept.facts["newcomers_game"] = world.start("una", "vic", position=position())
    kept.mails["first-turn"] = world.last("una", "turn")
    world.with_settings(teach_newcomers=False)


def _operator(world, kept):
    """With a report to settle."""
    with world.site.writing() as tx:
        acts.appoint(tx, Actor(shell_user="root"), "wes@example.org")
    game = kept.facts["reported_game"] = world.start("xia", "yan", position=position())
    world.browser("yan").press(f"/games/{game}", say="Potato")
    world.browser("xia").press(f"/games/{game}/report", "Report")
    kept.mails["report"] = world.last("wes")


def _sign_in_code(world, kept):
    browser = world.browser()
    browser.press("/sign-in", address="rita@example.org")
    kept.mails["sign-in"] = world.last("rita", "sign-in")
    kept.facts["sign_in_cookie"] = browser.client.get_cookie("pbem").value


def _saved_settings(world, kept):
    address, folder = "mum@example.org", world.site.settings.data_dir
    imap, smtp = (
        mailboxes.written(each, f"{each}.example.org", address) for each in ("imap", "smtp")
    )
    servers = (replace(each[0], password=PASSWORD) for each in (imap, smtp))
    login = Login(Mailbox(address, imap, smtp), *servers)
    with choices.saving(folder, choices.made(world.site, login, "Europe/Berlin")):
        pass
    kept.files[SAVED] = (folder / SAVED).read_bytes()


def _daily_backup(world, kept):
    folder = daily_backups.make(world.site).path.parent
    kept.files |= {f"backups/{file.name}": file.read_bytes() for file in folder.iterdir()}
