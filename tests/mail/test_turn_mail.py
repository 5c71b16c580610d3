import re
from io import BytesIO
from urllib.parse import parse_qs, unquote, urlsplit

import dkim
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from PIL import Image

from harness.positions import position

CROWD = [range(p * 100 + 31, p * 100 + 40) for p in range(1, 7)]


def turn_mail(world, before=None, **options):
    names = ["anna", "ben", "cleo", "dan", "eve", "finn"][: len(before.players) if before else 2]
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


def test_the_board_is_an_opaque_inline_png_and_the_html_stays_small(world):
    mail = turn_mail(world, position(*CROWD))
    related = mail.message.get_payload()[1]
    html, picture = related.get_payload()
    assert related.get_content_type() == "multipart/related"
    assert re.search(
        rf'<img src="cid:{picture["Content-ID"][1:-1]}"[^>]* alt="\w', html.get_content()
    )
    image = Image.open(BytesIO(picture.get_content()))
    assert image.width >= 1200 and not image.has_transparency_data
    assert len(picture.get_content()) <= 130_000
    assert len(html.get_content().encode()) < 40_000
    assert "prefers-color-scheme: dark" in html.get_content()
    assert mail.data.isascii() and max(map(len, mail.data.split(b"\r\n"))) <= 998


def test_a_flood_of_talk_is_spread_over_mails_that_stay_small(world):
    turn = turn_mail(world)
    for number in range(8):
        world.guest.post(turn.link("/orders/"), data={"say": f"No.{number} " + '"' * 490})
    for _ in range(7):
        world.play(1, "pass")
        world.work()
    mails = [mail for mail in world.sent if mail.to == "ben@example.org"]
    assert max(len(mail.part("html").encode()) for mail in mails) < 40_000
    assert re.findall(r"No\.(\d)", "".join(mail.text for mail in mails)) == list("01234567")


def test_it_tells_what_happened_since_this_player_last_moved(world):
    turn_mail(world, position([204], active=0))
    world.play(1, "204-205")
    world.play(1, "pass")
    words = world.last("anna", "turn").words
    assert re.search(r"Ben rolled \d \d \d and passed\.", words)
    assert "went from 204" not in words


def test_a_win_is_offered_first_and_each_move_link_is_legal(world):
    mail = turn_mail(world, position([300], cards=["ROL", "SAM"]))
    assert "1. Touch BUK on Earth (3) and win the game" in mail.text
    links = mail.links("?move=")
    assert 2 <= len(links) <= 6 and links[-1].endswith("?move=pass")
    assert all('name="move"' in world.guest.get(link).text for link in links)
    assert all('role="alert">' + "Step" not in world.guest.get(link).text for link in links)
    world.guest.post(mail.board, data=parse_qs(urlsplit(links[0]).query))
    assert world.game(1)["winner"] == 0


def test_a_roll_without_a_suggestion_says_so(world):
    own, rival = [136, 137, 508, 535, 536, 537, 935, 936, 937], [206, 237, 300, 336, 419, 436]
    at_rest = position(own, rival, roll=(9, 3, 7), stones=(None,) * 3, cards=["BUK", "ROL"])
    mail = turn_mail(world, at_rest)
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
