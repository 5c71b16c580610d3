import re
from io import BytesIO
from urllib.parse import parse_qs, unquote, urlsplit

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from PIL import Image

from harness.positions import position
from harness.world import World
from pbem.search.computer import Level, choose_move
from pbem.store.games import Game
from tests.mail.helpers import attached
from tests.suggesting import suggest_plans

NAMES = ["anna", "ben", "cleo", "dan", "eve", "finn"]
CROWD = [range(p * 100 + 31, p * 100 + 40) for p in range(1, 7)]


def turn_mail(world, before=None, **options):
    names = NAMES[: len(before.players) if before else 2]
    world.start(*names, position=before or position(), **options)
    return world.last("anna", "turn")


def test_it_carries_the_agreed_headers_link_and_reply_address(world):
    mail = turn_mail(world)
    token = re.fullmatch(r"http://localhost/m/([a-z2-7]{26})", mail.board)[1]
    assert f"\n{mail.board}\n" in mail.text
    assert mail.reply_to == f"stein+{token}@games.example.org"
    assert (mail["X-PBEM-Game"], int(mail["X-PBEM-Decision"])) == ("1", world.game(1)["decision"])
    assert mail["Auto-Submitted"] == "auto-generated"
    assert mail.sender.startswith("stein+bounce-") and token not in mail.sender
    assert len(mail.sender.partition("@")[0]) <= 64


def test_roll_and_link_come_first_and_every_turn_has_its_own_subject(world):
    mail = turn_mail(world)
    assert mail.text.index("blue 1, red 3, black 6") < mail.text.index(mail.board) < 200
    world.play(1, "pass")
    world.play(1, "pass")
    assert world.last("anna", "turn").subject != mail.subject


def pictures(mail):
    """By name, those that the HTML shows and those that are attached."""
    parts = (part for part in mail.message.walk() if part.get_content_type() == "image/png")
    return {part.get_filename().removesuffix(".png"): part for part in parts}


def test_board_and_moves_are_opaque_inline_pngs_and_the_mail_stays_small(world):
    suggest_plans(world, world.start(*NAMES, position=position([204, 508], *CROWD[1:])))
    mail = world.last("anna", "turn")
    assert mail.message.get_payload()[1].get_content_type() == "multipart/related"
    html = mail.part("html")
    assert list(pictures(mail)) == ["board", "move-1", "move-2", "move-3"]
    for picture in pictures(mail).values():
        assert re.search(rf'<img src="cid:{picture["Content-ID"][1:-1]}"[^>]* alt="\w', html)
        image = Image.open(BytesIO(picture.get_content()))
        assert image.width >= 2 * 356 and not image.has_transparency_data
    assert len(mail.data) <= 200_000 and len(html.encode()) < 40_000
    assert "prefers-color-scheme: dark" in html
    assert mail.data.isascii() and max(map(len, mail.data.split(b"\r\n"))) <= 998


@pytest.mark.parametrize(("players", "mail_only"), [(2, False), (6, False), (6, True)])
def test_every_mail_of_a_game_keeps_its_limits(sqlite, tmp_path, players, mail_only):
    world = World(sqlite, tmp_path, mail_only=mail_only)
    names = NAMES[:players]
    for name in names:
        world.player(
            name, name=name * 5, language="de", notify="at-once" if name == "anna" else "never"
        )
    world.start(*names)
    while len(asking := [mail for mail in world.sent if mail.kind in ("turn", "clear")]) < 5:
        world.work()
        with world.site.reading() as tx:
            state = tx.db.get_one(Game, 1).state
        world.play(
            1, "keep" if state.clearing else str(choose_move(state.position, Level.MEDIUM, 0))
        )
    for mail in asking:
        assert len(mail.text.splitlines()) <= 60 and len(mail.data) <= 200_000
        assert len(mail.part("html").encode()) < 40_000


def test_subject_and_preview_carry_the_news_and_name_the_rivals(world):
    mail = turn_mail(world, position([], [336], [], roll=(7, 8, 4)), title="Sunday round")
    assert (
        mail.subject == "Your move: Ben is after BUK · against Ben and Cleo · Sunday round, turn 1"
    )
    preview = re.search(r'<body[^>]*>\s*<div style="display: none[^>]*>([^<]*)', mail.part("html"))[
        1
    ]
    assert preview.startswith("◆ You rolled 7 8 4. Ben holds the pot of Earth")


@pytest.mark.parametrize(
    "name", ["Anna", "Müller, Anna", 'A "B" <c@d.org>', "山田" * 20, "=?utf-8?q?=0ABcc:_x@y.org?="]
)
def test_it_is_addressed_to_the_player_by_name(world, name):
    world.player("anna", name=name)
    (to,) = turn_mail(world)["To"].addresses
    assert (to.display_name.replace(" ", ""), to.addr_spec) == (
        name.replace(" ", ""),
        "anna@example.org",
    )


def test_names_are_written_and_one_that_runs_right_to_left_is_fenced_in(world):
    world.player("ben", name="שרה")
    mail = turn_mail(world, position([], [336]))
    start = world.last("anna", "start")
    for part in (mail.subject, mail.text, mail.part("html"), start.text, start.part("html")):
        assert 0 < part.count("שרה") == part.count("\u2068שרה\u2069")


def test_a_board_with_field_numbers_comes_on_request_and_by_setting(world):
    mail = turn_mail(world)
    assert "field-numbers" not in pictures(mail) and "Reply “board”" in mail.words
    assert pictures(world.reply(mail, "board")[0])["field-numbers"].is_attachment()
    world.player("anna", numbered_board=True)
    mail = turn_mail(world, position(*CROWD))
    assert "field-numbers" in pictures(mail) and len(mail.data) <= 200_000
    assert len(re.findall("cid:", mail.part("html"))) == len(pictures(mail)) - 1


@pytest.mark.parametrize("hints", [True, False])
def test_a_clearing_mail_shows_the_place_and_advises_only_with_suggestions(world, hints):
    world.start("anna", "ben", position=position([336]), then=(5, 5, 3), hints=hints)
    world.play(1, "pass")
    mail = world.last("anna", "clear")
    assert set(pictures(mail)) == {"place", "board"}
    assert "Ben rolled a double. SAM went to Jupiter (5). You may send" in mail.words
    advice = "1. Keep your piece on 336. This is the sensible answer. You hold the pot of Earth (3)"
    assert (advice in mail.words) == hints


def test_without_suggestions_it_gives_no_odds(world):
    mail = turn_mail(world, position([300], [236]), hints=False)
    assert "Ben holds the pot of Venus (2), where ROL lies." in mail.words
    assert not re.search("roll in|can touch", mail.subject + mail.words + mail.part("html"))


def test_a_flood_of_talk_arrives_whole_in_mails_that_stay_small(world):
    turn = turn_mail(world)
    for number in range(8):
        world.guest.post(turn.link("/orders/"), data={"say": f"No.{number} " + '"' * 490})
    for _ in range(7):
        world.play(1, "pass")
        world.work()
    mails = [mail for mail in world.sent if mail.to == "ben@example.org"]
    assert max(len(mail.part("html").encode()) for mail in mails) < 40_000
    assert max(len(mail.data) for mail in mails) <= 200_000
    assert re.findall(r"No\.(\d)", "".join(attached(mail) + mail.text for mail in mails)) == list(
        "01234567"
    )


def test_the_story_begins_with_the_own_last_move(world):
    turn_mail(world, position([200], active=0))
    world.play(1, "200-236")
    world.play(1, "pass")
    assert re.search(
        r"HAPPENED - You took the pot of Venus \(2\)\.[^-]*(\[200-236\] )?- Ben passed\.",
        world.last("anna", "turn").words,
    )


def test_a_win_is_offered_first_and_each_move_link_is_legal(world):
    mail = turn_mail(world, position([300], cards=["ROL", "SAM"]))
    assert "1. Touch BUK on Earth (3) and win the game" in mail.text
    links = mail.links("?move=")
    assert 2 <= len(links) <= 6 and links[-1].endswith("?move=pass")
    assert all('name="move"' in world.guest.get(link).text for link in links)
    assert all('role="alert">' + "Step" not in world.guest.get(link).text for link in links)
    world.guest.post(mail.board, data=parse_qs(urlsplit(links[0]).query))
    assert world.game(1)["winner"] == 0


def test_a_turn_for_which_no_suggestion_was_stored_says_so(world):
    world.start("anna", "ben", position=position())
    with world.site.writing() as tx:
        tx.db.get_one(Game, 1).open_asks[0].suggestions = ()
    mail = world.last("anna", "turn")
    assert mail.first_move == "pass" and "we have no move to suggest" in mail.words
    assert "we have no move to suggest" in world.guest.get(mail.board).text
    assert "There is no suggestion 1." in world.reply(mail, "1")[0].words


def test_with_hints_off_it_offers_only_the_board_and_the_pass(world):
    mail = turn_mail(world, position([300], cards=["ROL", "SAM"]), hints=False)
    assert mail.links("/m/") == [mail.board, f"{mail.board}?move=pass"]
    assert "win the game" not in world.guest.get(mail.board).text
    assert world.play(1, "1").status_code == 422


def test_each_suggestion_has_a_mailto_link_and_a_host_without_a_site_leads_with_them(world):
    assert "mailto:stein+" in turn_mail(world).part("html")
    world.with_settings(mail_only=True)
    mail = turn_mail(world)
    first = urlsplit(mail.links()[0])
    assert (first.scheme, unquote(first.path)) == ("mailto", mail.reply_to)
    assert re.search(r'href="(\w+):', mail.part("html"))[1] == "mailto"


def test_plain_addresses_put_the_token_into_the_subject(world):
    world.with_settings(plain_addresses=True)
    mail = turn_mail(world)
    assert mail.sender == mail.reply_to == "stein@games.example.org"
    assert mail.subject.endswith(f"[{mail.board[-26:]}]")


@pytest.mark.parametrize(
    "title", ["<b>x</b> & {{ 7 * 7 }} %(roll)s", "=?utf-8?q?=0ABcc:_x@example.org?="]
)
def test_a_title_stays_text_in_headers_and_bodies(world, title):
    mail = turn_mail(world, title=title)
    assert title in mail.subject and title in mail.text
    assert mail["Bcc"] is None and "<b>x" not in mail.part("html")


def test_one_click_unsubscribe_survives_a_long_address_and_is_signed(world, tmp_path):
    key = rsa.generate_private_key(65537, 2048)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    (tmp_path / "dkim.pem").write_bytes(secret)
    world.with_settings(
        dkim_key=tmp_path / "dkim.pem", base_url=f"https://{'long.' * 12}example.org"
    )
    mail = turn_mail(world, title="Schöne Grüße " * 4)

    record = b"v=DKIM1; p=" + b"".join(public.splitlines()[1:-1])
    assert dkim.verify(mail.data, dnsfunc=lambda _name, timeout: record)
    signed = "".join(mail["DKIM-Signature"].lower().split())
    assert ":list-unsubscribe:list-unsubscribe-post:" in signed
    link = re.search(rb"^List-Unsubscribe: <(https://\S+)>\r$", mail.data, re.MULTILINE)[1].decode()

    world.guest.get(link)
    world.play(1, "pass")
    world.play(1, "pass")
    assert [each.to for each in world.work()] == ["anna@example.org"]
    assert world.guest.post(link, data={"List-Unsubscribe": "One-Click"}).status_code == 200
    world.start("anna", "ben")
    assert {each.to for each in world.work()} == {"ben@example.org"}
