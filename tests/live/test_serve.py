import re
import socket

import pytest

from harness import stores
from harness.post_office import PostOffice
from harness.programs import eventually, listens
from harness.service import Service, Visitor, questions
from tests.live.forked import SHORT_WITH_A_LATECOMER, ForkingService


def test_three_people_play_to_a_win_by_the_links_in_their_mails(tmp_path):
    office = PostOffice()
    smtp = f"smtp://127.0.0.1:{office.port}"
    service = ForkingService(
        tmp_path, seed=SHORT_WITH_A_LATECOMER, smtp_url=smtp, review_every_game=True
    )

    def mail_to(name, kind):
        found = [m for m in office.mails if (m.to, m.kind) == (f"{name}@example.org", kind)]
        return found and found[-1]

    with office.open(), service.serving():
        created = service.new_game("anna@example.org", "ben@example.org")
        assert created["url"] == f"{service.url}/games/1"
        for number, mail in enumerate(questions(office.mails)):
            if number == 0:  # Or clearings would seldom be asked.
                orders = re.search(r"/orders/\w+", Visitor().get(mail.board))[0]
                Visitor().press(service.url + orders, clearing="ask")
            if number == 2:
                cleo, shared = Visitor(), mail_to("anna", "start").link("/join/")
                cleo.press(shared, f"{service.url}/sign-in", address="cleo@example.org")
                link = eventually(lambda: mail_to("cleo", "sign-in"), "a link").link("/sign-in/")
                assert "Take a seat" in cleo.press(link, name="Cleo")
                cleo.press(shared)
            Visitor().press(mail.link("?move="))
        eventually(lambda: mail_to("cleo", "over"), "everybody's last mail")
        end = service.game()

    assert "Sound moves: " in mail_to("anna", "over").words
    assert end["names"] == ["Anna", "Ben", "Cleo"]
    assert set(end["position"]["players"][end["winner"]]["cards"]) == {"BUK", "ROL", "SAM"}
    kinds = {(mail.to[0], mail.kind) for mail in office.mails}
    assert kinds >= {(who, kind) for who in "abc" for kind in ("start", "turn", "over")}
    assert "clear" in {kind for _who, kind in kinds}


def test_on_postgresql_and_redis_turns_go_on_after_redis_has_restarted(tmp_path):
    office = PostOffice()
    with office.open(), stores.postgresql() as database, stores.Redis() as redis:
        service = ForkingService(
            tmp_path,
            smtp_url=f"smtp://127.0.0.1:{office.port}",
            database_url=database,
            broker_url=redis.url,
        )
        with service.serving():
            service.new_game("anna@example.org", "bot:easy")
            asked = questions(office.mails)
            first = next(asked)
            redis.stop()
            Visitor().press(first.link("?move=pass"))
            redis.start()
            assert int(next(asked)["X-PBEM-Decision"]) > int(first["X-PBEM-Decision"])


def test_without_any_setting_mail_is_local_and_a_restart_loses_nothing(tmp_path):
    service, anna = Service(tmp_path, mail_from=""), Visitor()

    def newest(subject):
        page = anna.get(f"{service.url}/mailbox")
        found = re.search(rf'href="(/mailbox/\d+)"><span><b>{subject}', page)
        return found and service.url + found[1]

    with service.serving():
        anna.press(f"{service.url}/sign-in", address="anna@example.org")
        mail = anna.get(eventually(lambda: newest("Sign in"), "the sign-in mail"))
        anna.press(re.search(r"http://\S+/sign-in/\w+", mail)[0], name="Anna")
    assert f"{service.url}/mailbox" in service.log.read_text()
    assert not listens(service.port)

    service.new_game("anna@example.org", "bot:medium")
    with service.serving():
        assert "Sign out" in anna.get(f"{service.url}/settings")
        turn = eventually(lambda: newest("Your move"), "the turn mail")
        assert "data:image/png" in anna.get(f"{turn}/html")
        anna.press(turn, f"{turn}/reply", text="pass")
        answer = eventually(
            lambda: newest("Played") or (newest("Your move") != turn and newest("Your move")),
            "the receipt",
        )
        assert "Your move is played" in anna.get(f"{answer}/html")


@pytest.mark.parametrize(
    ("arguments", "settings", "says"),
    [
        ([], {"base_url": "https://games.example.org"}, "Set PBEM_SMTP_URL"),
        (["--host", "0.0.0.0"], {}, "Set PBEM_SMTP_URL"),
        ([], {"smtp_url": "nonsense"}, "PBEM_SMTP_URL must name a host"),
        ([], {"data_dir": "/dev/null/data"}, "PBEM_DATA_DIR"),
        ([], {"database_url": "sqlite:////dev/null/games"}, "PBEM_DATABASE_URL"),
        (["--port", "taken"], {}, "choose another with --host or --port"),
        (["--mail-port", "taken"], {}, "--mail-port"),
    ],
)
def test_a_bad_start_gets_one_sentence(tmp_path, arguments, settings, says):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = [taken.getsockname()[1] if each == "taken" else each for each in arguments]
        result = ForkingService(tmp_path, **settings).run(
            "serve", "--port", 0, "--mail-port", 0, *arguments
        )
    assert result.returncode == 1
    assert says in result.stderr and len(result.stderr.splitlines()) == 1
