"""Ordering, making and keeping a review."""

from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from pbem.engine.moves import PASS
from pbem.search.ideas import Idea, Suggestion
from pbem.search.review.findings import Chooser
from pbem.services.accounts import players
from pbem.services.base.errors import TooOftenError
from pbem.services.base.site import Queue
from pbem.services.mailroom import delivery
from pbem.services.operating import backing_up, figures, restoring, sweep
from pbem.services.privacy import erasure, personal_data
from pbem.services.review import course, making, orders
from pbem.store.games import Agent
from pbem.store.reviews import Review, Score
from tests.replay.playing import imported, loaded, short
from tests.review.playing import erred, reviewed, standing

NAMES = "anna", "ben"


@pytest.fixture(autouse=True)
def _every_game(world):
    world.with_settings(review_every_game=True)
    for name in NAMES:
        world.player(name, confirmed=True)


def count(world, table):
    with world.site.reading() as tx:
        return tx.db.scalar(select(func.count()).select_from(table))


def ended(world):
    game = short(world)
    world.browser("ben").submit(f"/games/{game}/resign")
    return game


def closing_mails(world):
    """Those that are out by now, without any review being made."""
    while delivery.send_next(world.site, world):
        pass
    return [mail for mail in world.sent if mail.kind == "over"]


def status(world):
    with world.site.reading() as tx:
        return figures.collect(tx)


def test_the_closing_mail_waits_for_the_review_and_tells_of_it(world):
    ended(world)
    assert closing_mails(world) == [] and Queue.DRAW in world.woken
    assert status(world).queues[Queue.DRAW].due == 1
    assert making.review_next(world.site) and not making.review_next(world.site)
    assert ["Sound moves: " in mail.words for mail in closing_mails(world)] == [True, True]


def test_the_closing_mail_goes_without_a_review_that_takes_too_long(world):
    ended(world)
    world.wait(minutes=1)
    assert ["Sound moves" in mail.words for mail in closing_mails(world)] == [False, False]
    world.woken.clear()
    sweep.sweep(world.site)
    assert Queue.DRAW in world.woken
    assert world.work() == [] and count(world, Score) == 2


def test_a_resignation_by_reply_is_answered_by_the_closing_mail_alone(world):
    short(world)
    [question] = world.reply(world.last("anna", "start"), "resign")
    assert [mail.kind for mail in world.reply(question, "yes")] == ["over", "over"]


def test_a_review_wakes_nobody_in_their_quiet_hours(world):
    game, ben = short(world), world.browser("ben")
    world.player("anna", quiet_from=10, quiet_until=14)
    ben.submit(f"/games/{game}/resign")
    assert [mail.to for mail in world.work() if mail.kind == "over"] == ["ben@example.org"]


def test_of_a_worker_that_was_thought_dead_and_its_successor_one_stores(world, monkeypatch):
    game, review, calls = ended(world), course.review, []

    def overtaken(turns, *more):
        calls.append(turns)
        if len(calls) == 1:
            assert not making.review_next(world.site)
            world.now += making.LEASE
            assert making.review_next(world.site)
            return review(turns[:2], *more)
        return review(turns, *more)

    monkeypatch.setattr(course, "review", overtaken)
    making.review_next(world.site)
    assert len(standing(world, game).findings.turns) == 4
    assert (count(world, Review), count(world, Score), len(closing_mails(world))) == (1, 2, 2)


def test_a_review_that_keeps_failing_is_given_up_and_can_be_asked_for_again(world, monkeypatch):
    game = ended(world)
    with monkeypatch.context() as broken:
        broken.setattr(course, "review", lambda *_arguments: 1 / 0)
        for _ in range(making.MOST_ATTEMPTS):
            with pytest.raises(ZeroDivisionError):
                making.review_next(world.site)
            world.now += making.LEASE
        assert making.review_next(world.site)
    assert status(world).failed_reviews == 1 and len(closing_mails(world)) == 2
    assert "has failed" in world.guest.get(f"/games/{game}/replay").text
    world.browser().press(f"/games/{game}/replay", "Review this game")
    world.work()
    assert standing(world, game).findings and status(world).failed_reviews == 0


def test_an_earlier_judges_review_is_shown_until_it_is_replaced(world):
    game, guest = ended(world), world.browser()
    world.work()
    assert "Review it again" not in guest.get(f"/games/{game}/replay").text
    with world.site.writing() as tx:
        tx.db.execute(update(Review).values(judge="earlier"))
    guest.press(f"/games/{game}/replay", "Review it again with the newer program")
    assert standing(world, game).waiting and standing(world, game).findings
    world.work()
    assert not standing(world, game).can_be_ordered and count(world, Score) == 2


def test_requests_are_limited_and_a_repeat_costs_nothing(world, monkeypatch):
    world.with_settings(review_every_game=False)
    monkeypatch.setattr(orders, "MOST_WAITING", 2)
    monkeypatch.setattr(orders, "FROM_CLIENT", orders.limits.Limit("test", 1, timedelta(hours=1)))
    first, second, third = (loaded(world, ended(world)) for _ in range(3))

    def order(replay, client):
        with world.site.writing() as tx:
            orders.order(tx, replay, client)

    order(first, "a")
    order(first, "a")
    with pytest.raises(TooOftenError, match="in an hour"):
        order(second, "a")
    order(second, "b")
    with pytest.raises(TooOftenError, match="Too many games wait"):
        order(third, "c")
    assert count(world, Review) == 2


def test_an_import_is_reviewed_on_request_and_takes_its_review_along(world):
    world.with_settings(review_every_game=False)
    path = imported(world, ended(world))
    world.browser().press(path, "Review this game")
    world.work()
    assert "Turning points" in world.guest.get(path).text and count(world, Score) == 0
    world.wait(days=31)
    sweep.tidy(world.site)
    assert count(world, Review) == 0


@pytest.mark.parametrize("reviewed_first", [True, False])
def test_figures_are_exported_and_go_with_the_account(world, reviewed_first):
    game = ended(world)
    if reviewed_first:
        world.work()
    with world.site.writing() as tx:
        anna = players.by_address(tx, "anna@example.org")
        exported = personal_data.collect(tx, anna)["review_scores"]
        erasure.delete_account(tx, anna)
    assert [each["game_id"] for each in exported] == [game] * reviewed_first
    world.work()
    assert count(world, Score) == 1
    assert "Turning points" in world.guest.get(f"/games/{game}/replay").text


def test_a_backup_holds_reviews_and_orders(world, blank, tmp_path):
    done = ended(world)
    world.work()
    waiting = ended(world)
    backing_up.back_up(world.site, tmp_path / "backup")
    other = blank("sqlite")
    restoring.restore(other.site, tmp_path / "backup", moving=True)
    assert standing(other, done) == standing(world, done)
    other.work()
    assert standing(other, waiting).findings and count(other, Score) == 4


def suggest_passing(ask):
    ask.suggestions = (Suggestion(PASS, Idea.WAIT),)


@pytest.mark.parametrize(
    ("how", "chooser"),
    [
        ({}, Chooser.PLAYER),
        ({"before": suggest_passing}, Chooser.SUGGESTION),
        *(({"agent": agent}, Chooser(agent)) for agent in Agent),
    ],
)
def test_only_a_players_own_choice_is_their_mistake(world, how, chooser):
    world.with_settings(review_every_game=False)
    game = world.start(*NAMES)
    number, _seat = erred(world, game, **how)
    reviewed(world, game)
    choice = standing(world, game).findings.turn(number).move
    assert (choice.best, choice.chooser) == (1, chooser)
    page = world.guest.get(f"/games/{game}/replay?turn={number}").text
    assert choice.is_mistake == ("A mistake" in page) == (chooser is Chooser.PLAYER)
