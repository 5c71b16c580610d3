"""A site with only a mailbox."""

import pytest

from harness import club
from harness.world import written
from pbem.inbound.grammar import new_tournament
from pbem.inbound.grammar.new_tournament import Terms
from pbem.inbound.reading import glance, read_mail
from pbem.services.tournaments import finding
from pbem.store.tournaments import Stage, Status


@pytest.fixture
def database(sqlite):
    return sqlite


def answer(world, name, kind, text):
    """The words of the answer to a reply, which must be the only mail to its writer."""
    mails = world.reply(world.last(name, kind), text)
    (own,) = (mail for mail in mails if mail.to.startswith(f"{name}@"))
    return own.words


def confirmed(world, name, kind, text):
    assert "Please confirm" in answer(world, name, kind, text)
    return world.reply(world.last(name, "confirm"), "yes")


def status(world, name, tournament_id=1):
    with world.site.reading() as tx:
        return club.part(tx, tournament_id, name).status


def test_a_championship_of_14_ends_by_itself_with_two_silent_and_one_away(world):
    world.with_settings(mail_only=True)
    members = club.names(14)
    silent, away, active = members[:2], members[2], members[3:]
    listed = "\n".join(f"{name.title()} Berg <{name}@example.org>" for name in members)
    asked = f"Hello,\nnew tournament Club championship, without me\n{listed}\nRegards\nOlga"
    (question,) = world.receive(written(asked, From="Olga <olga@example.org>"))
    assert "These 14 are invited" in question.words and "You do not play" in question.words
    world.reply(question, "yes")
    acts_of_organiser = len(world.sent)
    for name in members:
        world.reply(world.last(name, "entry"), "I accept")
    world.reply(world.last(away, "round"), "vacation 22")

    read = acts_of_organiser
    for day in range(4 * 22):
        while read < len(world.sent):
            mail, read = world.sent[read], read + 1
            name = mail.to.partition("@")[0]
            if mail.kind == "turn" and (name in active or (name == away and day > 20)):
                if any(each.title() in mail.subject for each in (*silent, away) if each != name):
                    world.reply(mail, "pass")
                else:  # The test is about the tournament, so most games are short.
                    world.reply(world.reply(mail, "resign")[0], "yes")
        world.after(hours=23)

    final = world.last("olga", "ranking")
    assert "Berg has won" in final.subject
    assert [status(world, name) for name in (*silent, away)] == [Status.GONE] * 2 + [Status.PLAYING]
    assert final.words.count("withdrawn") == 2
    assert all(not mail.links("http") for mail in world.sent if mail.kind in ("round", "ranking"))
    assert "14. " in answer(world, away, "round", "Tabelle")


@pytest.mark.parametrize(
    ("line", "terms"),
    [
        ("new tournament", Terms("", None, None, True)),
        (
            "New tournament: Winter Cup 2027, round robin",
            Terms("Winter Cup 2027", "round_robin", None, True),
        ),
        ("new tournament swiss at tables of 3 without me", Terms("", "swiss", 3, False)),
        (
            "Neues Turnier „Liga der Tanten“ jeder gegen jeden, 4 pro Tisch",
            Terms("Liga der Tanten", "round_robin", 4, True),
        ),
        ("neue Liga Bürorunde ohne mich", Terms("Bürorunde", "league", None, False)),
        ("new league Office league", Terms("Office league", "league", None, True)),
        ("new league with", Terms("", "league", None, True)),
    ],
)
def test_the_first_line_gives_the_terms(line, terms):
    assert new_tournament.terms(line) == terms


@pytest.mark.parametrize(
    ("subject", "text"),
    [
        (
            "New tournament “Cup”",
            "Hi,\n\nanna@example.org\nben@example.org\n\nThanks\nolga@example.org",
        ),
        ("Hello", "new tournament Cup with anna@example.org, ben@example.org\n-- \nx@example.org"),
        ('new tournament "Cup" anna@example.org', "ben@example.org"),
    ],
)
def test_the_list_may_begin_anywhere_and_ends_at_the_signature(subject, text):
    mail = written(text, From="olga@example.org", Subject=subject)
    heading, listed = read_mail(mail.as_bytes()).request.arguments
    assert new_tournament.terms(heading).title == "Cup"
    assert listed.replace(",", "").split() == ["anna@example.org", "ben@example.org"]


def test_in_somebodys_own_mailbox_a_friends_subject_is_not_ours():
    theirs = "New tournament on Saturday", "New league table", "Tabelle", "Leave", "Extend"
    for subject in (*theirs, "Neues Turnier", "New league, tables of 3"):
        found = glance(written("", From="anna@example.org", Subject=subject).as_bytes())
        assert (found.command is None) == (subject in theirs), subject


def test_nobody_is_invited_before_the_organiser_has_confirmed(world):
    asked = "new tournament\nanna@example.org\nben@example.org"
    assert [m.to for m in world.receive(written(asked, From="olga@example.org"))] == [
        "olga@example.org"
    ]
    (refusal,) = world.receive(written("new tournament\nanna@example", From="olga@example.org"))
    assert "“anna@example” is not an email address" in refusal.words


def test_a_guest_declines_changes_their_mind_and_is_asked_back_when_unclear(world):
    club.organise(world, [*club.names(4), "anna"], accepted=False)
    assert "Do you want to play in “Cup”?" in answer(
        world, "anna", "entry", "Maybe, who else plays?"
    )
    assert "You are out of “Cup”" in answer(world, "anna", "confirm", "no")
    assert status(world, "anna") is Status.DECLINED
    assert "You are in" in answer(world, "anna", "notice", "accept")
    assert "example.org" not in answer(world, "anna", "ranking", "standings").replace("anna@", "")
    assert "Only the organiser" in answer(world, "anna", "ranking", "start")


def test_the_organiser_runs_it_by_reply(world):
    club.organise(world, ["anna", "ben", "cleo", "typo"], accepted=False)
    for name in "anna", "ben", "cleo":
        world.reply(world.last(name, "entry"), "accept")
    (shown,) = world.receive(written("standings", From="olga@example.org"))
    assert "No answer yet: typo@example.org" in shown.words
    confirmed(world, "olga", "ranking", "uninvite typo@example.org")
    assert "no longer on the list" in world.last("typo").subject
    confirmed(world, "olga", "ranking", "invite dan@example.org")
    world.reply(world.last("dan", "entry"), "accept")
    assert sum(mail.kind == "round" for mail in confirmed(world, "olga", "ranking", "start")) == 5

    confirmed(world, "olga", "round", "extend by 2 weeks")
    assert "until Monday 5 April, 18:00" in world.last("anna", "bulletin").words
    confirmed(world, "olga", "round", "say: <b>Prizes</b> on Friday")
    assert "&lt;b&gt;Prizes" in world.last("dan", "bulletin").part("html")
    assert "Only the organiser" in answer(world, "dan", "bulletin", "say: Thanks")


def test_leaving_a_running_tournament_is_confirmed_and_gives_the_games_up(world):
    club.organise(world, [*club.names(3), "anna"], quiet=False)
    assert "count as lost" in answer(world, "anna", "round", "leave")
    assert status(world, "anna") is Status.PLAYING
    world.reply(world.last("anna", "confirm"), "ja")
    assert status(world, "anna") is Status.LEFT
    assert club.table(world, 1)[0][0][1] == 2


def test_standings_answer_a_games_mail_too_and_a_long_table_is_cut(world):
    members = club.names(32)
    club.organise(world, members)
    world.work()
    club.settle_round(world, 1)
    last = club.table(world, 1)[0][-1][0]
    words = answer(world, last, "over", "standings")
    assert "10. " in words and "11. " not in words and f"32. {last.title()}" in words
    with world.site.reading() as tx:
        assert finding.get(tx, 1).stage is Stage.RUNNING
    world.player("zed")
    (refusal,) = world.receive(written("standings", From="zed@example.org"))
    assert "You are in no tournament" in refusal.words
