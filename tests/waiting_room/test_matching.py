from dataclasses import replace
from datetime import timedelta
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from pbem.search.computer import Level
from pbem.services.waiting_room import matching
from pbem.services.waiting_room.matching import Seeker
from pbem.services.waiting_room.wishes import Wish

DAY = timedelta(days=1)


@st.composite
def rooms(draw):
    """A seeker, the others, and who may meet. Most want the same table, or little would match."""
    size = draw(st.integers(2, 5))
    wishes = st.builds(
        Wish, st.sampled_from([size] * 7 + [6]), st.sampled_from([72] * 7 + [24]), st.booleans()
    )
    waits = st.sampled_from([0, 0, 1, 5, 23, 24, 100]).map(lambda hours: timedelta(hours=hours))
    seekers = [
        Seeker(number, draw(st.integers(16, 36)) * 50, draw(wishes), draw(waits))
        for number in range(draw(st.integers(1, 9)))
    ]
    apart = draw(st.sets(st.frozensets(st.integers(0, 8), min_size=2, max_size=2), max_size=8))
    return seekers[0], seekers[1:], lambda one, other: {one.id, other.id} not in apart


def fit(people, may_meet):
    """The rule as the manual states it."""

    def pair(one, other):
        hours = max(one.waited, other.waited) // timedelta(hours=1)
        near = hours >= 24 or abs(one.points - other.points) <= 200 + 25 * hours
        alike = replace(one.wish, computers=other.wish.computers) == other.wish
        return near and alike and may_meet(one, other)

    return all(pair(*each) for each in combinations(people, 2))


def can_seat(seeker, others, count, may_meet):
    return any(fit([seeker, *company], may_meet) for company in combinations(others, count))


@given(rooms())
def test_a_table_is_full_and_suits_everybody_at_it(room):
    seeker, _others, may_meet = room
    if table := matching.table_for(*room):
        assert seeker in table.people and len(set(table.people)) == len(table.people)
        assert len(table.people) + len(table.computers) == seeker.wish.size
        assert fit(table.people, may_meet)


@given(rooms())
def test_a_table_of_people_is_found_whenever_there_is_one(room):
    seeker, others, may_meet = room
    table = matching.table_for(*room)
    found = table is not None and not table.computers
    assert found == can_seat(seeker, others, seeker.wish.size - 1, may_meet)


@given(rooms())
def test_computers_come_after_a_day_to_those_who_allow_them_and_are_as_few_as_can_be(room):
    seeker, others, may_meet = room
    table = matching.table_for(*room)
    if table and table.computers:
        assert seeker.waited >= DAY and all(each.wish.computers for each in table.people)
        willing = [each for each in others if each.wish.computers]
        assert not can_seat(seeker, willing, len(table.people), may_meet)
    assert table or not (seeker.wish.computers and seeker.waited >= DAY)


@given(rooms(), st.integers(1, 30))
def test_waiting_longer_never_loses_a_table(room, hours):
    seeker, others, may_meet = room
    later = [replace(s, waited=s.waited + timedelta(hours=hours)) for s in (seeker, *others)]
    assert matching.table_for(later[0], later[1:], may_meet) or not matching.table_for(*room)


@given(rooms(), st.randoms())
def test_the_order_of_the_others_does_not_matter(room, random):
    seeker, others, may_meet = room
    shuffled = random.sample(others, len(others))
    assert matching.table_for(seeker, shuffled, may_meet) == matching.table_for(*room)


def test_the_nearest_rating_is_chosen_and_among_equals_the_longest_wait():
    waits = [(1150, 9), (1050, 1), (950, 2)]
    others = [Seeker(n, p, Wish(), timedelta(hours=h)) for n, (p, h) in enumerate(waits, 1)]
    table = matching.table_for(Seeker(0, 1000, Wish(), timedelta()), others, lambda *_: True)
    assert [each.id for each in table.people] == [0, 3]


def test_computers_grow_stronger_with_the_rating():
    assert [matching.level_for(points) for points in (1000, 1100, 1400, 1700)] == list(Level)
