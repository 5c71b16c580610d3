from harness import club
from harness.positions import position
from pbem.services.games import log, urgency
from pbem.services.play import breaks


def order(world):
    with world.site.reading() as tx:
        return [ask.seat.game_id for ask in urgency.waiting(tx, club.member(tx, "anna"))]


def test_games_come_by_deadline_then_those_without_a_clock_then_paused_ones(world):
    paused, untimed, week, day, half_day = (
        world.start("anna", "ben", position=position(), move_hours=hours)
        for hours in (12, None, 168, 24, 12)
    )
    world.start("ben", "anna", position=position(), move_hours=12)
    with world.site.writing() as tx:
        for seat in log.lock(tx, paused).seats:
            breaks.pause(tx, seat)
    assert order(world) == [half_day, day, week, untimed, paused]


def test_the_time_left_counts_and_not_the_pace(world):
    slow = world.start("anna", "ben", position=position(), move_hours=72)
    world.after(hours=65)
    quick = world.start("anna", "ben", position=position(), move_hours=12)
    assert order(world) == [slow, quick]
