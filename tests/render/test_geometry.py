from itertools import combinations
from math import dist

from pbem.engine import board
from pbem.render.pictures import geometry
from pbem.render.pictures.geometry import CENTRES, FIELD_RADIUS, MIDDLE, SIZE, START_RADIUS


def test_every_field_lies_on_the_board_and_outside_the_start():
    assert set(CENTRES) == board.FIELDS | {board.START}
    for field in board.FIELDS:
        assert START_RADIUS + FIELD_RADIUS < dist(CENTRES[field], MIDDLE) < SIZE / 2 - FIELD_RADIUS


def test_no_two_fields_overlap_and_none_could_be_larger():
    closest = min(dist(CENTRES[a], CENTRES[b]) for a, b in combinations(board.FIELDS, 2))
    assert 2 * FIELD_RADIUS <= closest < 2 * (FIELD_RADIUS + 1)


def test_only_neighbours_look_joined():
    for a, b in combinations(board.FIELDS, 2):
        if dist(CENTRES[a], CENTRES[b]) < 2 * FIELD_RADIUS + 5:
            assert b in board.neighbours(a)


def test_a_crossing_lies_on_both_of_its_circles():
    for place, circle in board.LARGE_CIRCLES.items():
        for field in circle:
            radius = dist(CENTRES[field], geometry.large_centre(place))
            assert abs(radius - geometry.LARGE_RADIUS) < 1


def test_circles_run_clockwise():
    for circle in (*board.LARGE_CIRCLES.values(), *board.SMALL_CIRCLES.values()):
        (ax, ay), (bx, by), (cx, cy) = (CENTRES[circle[n]] for n in (0, 3, 6))
        assert (bx - ax) * (cy - by) - (by - ay) * (cx - bx) > 0


def test_a_small_circle_lies_outside_its_large_one_with_the_pot_furthest_out():
    for place, (_gate, *fields) in board.SMALL_CIRCLES.items():
        centre = geometry.large_centre(place)
        assert all(dist(CENTRES[field], centre) > geometry.LARGE_RADIUS for field in fields)
        assert max(fields, key=lambda field: dist(CENTRES[field], MIDDLE)) == board.pot(place)


def test_a_stones_spot_covers_no_field():
    for place in board.PLACES:
        nearest = min(dist(CENTRES[field], geometry.spot(place)) for field in board.FIELDS)
        assert nearest > FIELD_RADIUS + geometry.SPOT_RADIUS


def test_a_stretch_leads_from_a_field_to_its_neighbour():
    for field in board.FIELDS:
        for neighbour in board.neighbours(field):
            points = geometry.STRETCHES[field, neighbour]
            assert dist(points[0], CENTRES[field]) < 0.2 > dist(points[-1], CENTRES[neighbour])
            assert all(dist(point, points[0]) <= dist(points[-1], points[0]) for point in points)
