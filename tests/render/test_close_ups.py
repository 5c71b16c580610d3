from dataclasses import replace
from itertools import chain, combinations, islice

import pytest

from harness.positions import random_game
from harness.scenes import mid_game, scene, table
from pbem import i18n
from pbem.engine import events, notation
from pbem.engine.board import START
from pbem.engine.moves import PASS, Walk
from pbem.render.pictures import close_ups, illustrations, png
from pbem.render.pictures.geometry import CENTRES
from pbem.render.pictures.scene import Scene
from pbem.render.pictures.shapes import WHOLE_BOARD, Dots, Group, Line
from pbem.search.suggestions import suggest


def groups(shapes, kind):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from [shape] if shape.kind == kind else groups(shape.shapes, kind)


def labels(drawing):
    """Each label's text, with the numbers of its steps."""
    found = {}
    for label in groups(drawing.shapes, "label"):
        _tablet, text, *badges = label.shapes
        found[text.text] = [int(badge.symbol.shapes[-1].text) for badge in badges]
    return found


def drawn(shown, move):
    (only,) = close_ups.of_move(shown, notation.read(move))
    return only


def passed(drawing):
    """For each walk, the fields that are marked on its way."""
    fields = {centre: field for field, centre in CENTRES.items()}
    return [
        [
            fields[point]
            for shape in walk.shapes
            if isinstance(shape, Dots)
            for point in shape.points
        ]
        for walk in groups(drawing.shapes, "arrow walk")
    ]


def test_steps_are_numbered_where_they_land_and_all_ends_have_their_field_numbers():
    drawing = drawn(scene(roll=(1, 5, 6)), "S-210 S-210x200 200-236")
    assert labels(drawing) == {"210": [1, 2], "236": [3], "200": []}
    assert [dict(piece.data)["field"] for piece in groups(drawing.shapes, "piece")] == [210, 236]


def test_a_beam_is_dotted_and_a_walk_is_not():
    drawing = drawn(scene([300], [336]), "300-336xS")
    (walk,), (beam,) = (groups(drawing.shapes, kind) for kind in ("arrow walk", "arrow beam"))
    assert isinstance(walk.shapes[0], Line) and isinstance(beam.shapes[0], Dots)
    assert (dict(walk.data)["seat"], dict(beam.data)["seat"]) == (0, 1)


def test_a_touched_stone_is_still_seen_with_the_piece_on_its_pot():
    drawing = drawn(scene([300]), "300-336 T3")
    assert labels(drawing) == {"336": [1], "touch": [2], "300": []}
    assert {"stone": "BUK", "place": 3} in [dict(s.data) for s in groups(drawing.shapes, "stone")]
    assert [dict(piece.data)["field"] for piece in groups(drawing.shapes, "piece")] == [336]


@pytest.mark.parametrize(
    ("shown", "move", "ways"),
    [
        (scene([300], [333]), "300-336", [[341, 340, 339, 338, 337]]),
        (scene([300], roll=(1, 3, 7)), "300-335", [[341, 340, 339, 338, 337, 336]]),
        (scene([], [110]), "S-112", [[910, 113]]),
        # The 5 is needed for the second step, so the first goes the long way round.
        (
            scene([300, 305], roll=(5, 3, 7)),
            "300-335 305-310",
            [[341, 340, 339, 338, 337, 336], [306, 307, 308, 309]],
        ),
    ],
)
def test_a_walk_follows_the_fields_that_were_really_walked(shown, move, ways):
    assert passed(drawn(shown, move)) == ways


def test_the_rules_pictures_speak_the_readers_language():
    for language, word in ("en", "touch"), ("de", "berühren"):
        with i18n.speaking(language):
            assert word in labels(illustrations.by_name()["touch"])


def test_a_pass_shows_the_whole_board():
    assert close_ups.of_move(scene(), PASS)[0].frame == WHOLE_BOARD


def test_a_place_numbers_the_viewers_pieces_on_its_ways():
    shown = scene([210, 305, 336, 505], [319], viewer=0)
    assert set(labels(close_ups.of_place(shown, 3))) == {"210", "305", "336"}
    assert "319" in labels(close_ups.of_place(replace(shown, viewer=None), 3))


def test_steps_that_lie_far_apart_get_a_panel_each_in_their_order():
    left, right = close_ups.of_move(scene([100, 500]), notation.read("100-136 500-531"))
    assert (labels(left), labels(right)) == ({"136": [1], "100": []}, {"531": [2], "500": []})
    assert left.frame.width + right.frame.width == pytest.approx(WHOLE_BOARD.width / 2)


def test_pieces_that_a_move_leaves_alone_are_faded():
    pieces = groups(drawn(scene([300, 305], [301]), "300-336").shapes, "piece")
    faded = {dict(piece.data)["field"]: piece.shapes[-1].symbol.faint for piece in pieces}
    assert faded == {301: True, 305: True, 336: False}


def suggested():
    for players in 2, 4, 6:
        for shown in islice(mid_game(players, seed=2), 12):
            for suggestion in suggest(shown.position)[:3]:
                yield suggestion.move, close_ups.of_move(shown, suggestion.move)


def test_suggestions_are_in_the_frame_mostly_landscape_and_their_labels_apart():
    flat = []
    for move, panels in suggested():
        for panel in panels:
            left, top, width, height = panel.frame
            texts = [label.shapes[1] for label in groups(panel.shapes, "label")]
            ends = [CENTRES[int(text.text)] for text in texts if text.text.isdigit()]
            for x, y in (*ends, *(text.at for text in texts)):
                assert left + 12 < x < left + width - 12 and top + 12 < y < top + height - 12
            for one, other in combinations(texts, 2):
                across, down = (abs(a - b) for a, b in zip(one.at, other.at, strict=True))
                assert across > 2 * one.size or down > 1.1 * one.size, move
        found = {text: steps for panel in panels for text, steps in labels(panel).items()}
        walks = [step for step in move.steps if isinstance(step, Walk)]
        ends = {end for walk in walks for end in (walk.origin, walk.landing, walk.beam)}
        assert {str(end) for end in ends - {None, START}} <= found.keys()
        assert sorted(chain(*found.values())) == list(range(1, len(move.steps) + 1))
        flat.append(height <= 0.9 * sum(panel.frame.width for panel in panels))
    assert sum(flat) > 0.95 * len(flat)


def test_any_legal_move_can_be_drawn():
    before, count = None, 0
    for progress in random_game(seed=3, players=4, actions=60):
        for event in progress.events:
            if isinstance(event, events.Moved):
                shown = Scene(before, table(*"x" * len(before.players)))
                count += png.move(shown, event.move).size[0] == png.CLOSE_UP_WIDTH
        before = progress.state.position
    assert count > 30
