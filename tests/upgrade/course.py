"""One upgrade from start to end. It yields what it has shown, and raises at a broken promise."""

import json
from dataclasses import dataclass
from pathlib import Path

from harness import releases, stores
from harness.post_office import PostOffice
from harness.programs import eventually
from harness.service import PBEM, Visitor
from tests.releases.comparing import lost
from tests.upgrade import open_pages, sites, states
from tests.upgrade.club import Club
from tests.upgrade.sites import command


@dataclass
class Left:
    """How things stood when the release was stopped."""

    games: dict
    mails: list
    answered: dict
    backup: Path


def upgrade(version, setup, folder):
    office = PostOffice()
    with office.open(), sites.prepared(version, setup, folder, office) as site:
        club = Club(site, office.mails)
        with sites.running(site, releases.installed(version) / "pbem"):
            hosts = {name: club.signed_in(name) for name in states.STATES}
            begun = {name: state(club, hosts[name]) for name, state in states.STATES.items()}
            games = {name: next(state) for name, state in begun.items()}
            forms = open_pages.left_open(club)
            form_count = next(forms)
            key, games["bot"] = states.key_and_game(club, "bot")
            unread = states.turn_to_reply_to(club, "tia", "tom")
            games["unread"] = int(unread["X-PBEM-Game"])
            stood = {game: site.game(game) for game in games.values()}
            data = {name: _lasting(host.data()) for name, host in hosts.items()}
            games["unsent"], unsent = _refuse_a_games_mail(club, office)
        club.answer(unread, "receive")
        command(site, "receive", input=unread.reply(unread.first_move).as_string())
        records = _export(site, games["anna"], games["emil"], folder)
        command(site, "backup", folder / "site.backup")
        left = Left(stood, list(club.mails), dict(club.answered), folder / "site.backup")
        yield f"{version} has left {len(games)} games, {len(left.mails)} mails and a backup."
        if broker := site.environment.get("PBEM_BROKER_URL"):
            yield f"Its messages wait in Redis for: {', '.join(sites.waiting_in(broker))}."

        office.at_data = None
        old_mails = [mail for game in games.values() for mail in club.waiting(game)]
        del stood[games["unread"]]
        with sites.running(site, PBEM):
            _check_games(site, left)
            for name, host in hosts.items():
                assert lost(_lasting(host.data()), data[name]) == [], name
            for link in {link for mail in old_mails for link in mail.links("http")}:
                Visitor().get(link)
            yield "Today's code shows the same games and personal data, to the same sessions."
            next(forms, None)
            yield f"{form_count} forms of pages that were left open did their work."
            for state in begun.values():
                next(state, None)
            club.finish(*(game for name, game in games.items() if name != "bot"))
            ways = [club.way_of(mail) for mail in old_mails]
            assert {"link", "reply"} <= set(ways)
            assert unsent in (mail["Message-ID"] for mail in club.mails)
            yield (
                f"Played to the end, from {ways.count('link')} old links"
                f" and {ways.count('reply')} old reply addresses."
            )
            yield f"The manual's bot made {sites.run_bot(version, site, key)} decisions."
            club.mail("bot", "over")
            _verify_old(site, records, club.mailed_values(games["anna"]))
            for game in games.values():
                _verify(club, game, folder)
            assert json.loads(command(site, "status", "--json"))["ok"]
            yield f"{len(records)} old records and {len(games)} new ones verify."

        _restore(club, left, games["emil"], folder / "sqlite")
        yield "The backup was restored on SQLite, and a game played to its end."
        with stores.Postgres() as server:
            on_postgresql = folder / "postgresql"
            _restore(club, left, games["gus"], on_postgresql, "--moving", database_url=server.url)
        yield "The backup was moved to PostgreSQL, and a game played to its end."


def _lasting(data):
    """Without the mails, some of which are still to be sent."""
    return {name: part for name, part in data.items() if name != "mails"}


def _refuse_a_games_mail(club, office):
    """A new game, and the Message-ID of a mail that the SMTP server has not taken."""
    office.at_data = "451 4.3.0 Not now"
    club.hosts.add("val@example.org")
    game = sites.new_game(club.site, "--start", "val@example.org", "walt@example.org")
    refused = eventually(lambda: [m for m in office.offered if m.to == "walt@example.org"], "a try")
    return game, refused[0]["Message-ID"]


def _export(site, finished, running, folder):
    asked = {"over.txt": [finished], "over.json": [finished, "--json"], "running.txt": [running]}
    for name, arguments in asked.items():
        (folder / name).write_text(command(site, "export", *arguments))
    return [folder / name for name in asked]


def _check_games(site, left):
    for game, stood in left.games.items():
        assert lost(site.game(game), stood) == [], game


def _verify_old(site, records, mailed):
    for record in records:
        command(site, "verify", record, *(mailed if record.stem == "over" else ()))
    assert site.run("verify", records[0], "--fingerprint", "0" * 64).returncode == 1


def _verify(club, game, folder):
    assert club.site.game(game)["winner"] is not None
    record = folder / f"{game}.txt"
    record.write_text(Visitor().get(f"{club.site.url}/games/{game}/record.txt"))
    command(club.site, "verify", record, *club.mailed_values(game))


def _restore(club, left, game, folder, *flags, **settings):
    """Everybody is back at the mails that the release had sent."""
    site = sites.elsewhere(club.site, folder, **settings)
    club.site, club.mails[:], club.answered = site, left.mails, dict(left.answered)
    old_mails = club.waiting(game)
    command(site, "restore", *flags, left.backup)
    with sites.running(site, PBEM):
        _check_games(site, left)
        for mail in old_mails:
            club.answer(mail, "reply")
        club.finish(game)
        _verify(club, game, folder)
