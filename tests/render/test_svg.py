import gzip
from xml.etree import ElementTree

from harness.scenes import crowded, mid_game, played, scene
from pbem.engine import board
from pbem.render.pictures import illustrations, svg
from pbem.render.pictures.geometry import CENTRES, SIZE
from pbem.render.pictures.palette import GOLD
from pbem.render.pictures.scene import Arrow
from pbem.search.suggestions import suggest


def parsed(shown, draw=svg.board):
    return ElementTree.fromstring(draw(shown))


def data(root, kind, *keys):
    found = root.findall(f".//*[@class='{kind}']")
    return [tuple(group.get(f"data-{key}") for key in keys) for group in found]


def texts(root):
    return [element.text for element in root.findall(".//{*}text")]


def test_the_board_is_square_and_has_no_names():
    root = parsed(scene())
    assert root.get("viewBox") == f"0 0 {SIZE} {SIZE}"
    assert "Anna" not in texts(root)


def test_every_field_number_is_there_but_hidden_until_a_page_zooms():
    root = parsed(scene([105]))
    near = root.findall(".//*[@class='near']")
    assert [group.get("display") for group in near] == ["none", "none"]
    numbers = root.find(f".//*[@id='{near[0][0].get('href')[1:]}']")
    assert texts(numbers) == [str(field) for field in sorted(board.FIELDS)]


def test_layers_leave_out_the_empty_board():
    assert len(svg.layers(scene())) < len(svg.board(scene())) / 5


def test_five_moves_on_a_page_weigh_little():
    shown = next(mid_game(6, seed=1))
    pictures = [svg.move(shown, each.move) for each in suggest(shown.position)]
    assert len(pictures) == 5
    assert len(gzip.compress("".join(pictures).encode())) < 25_000


def test_a_script_can_find_pieces_stones_arrows_and_the_start():
    moves = Arrow(0, 0, 105, True), Arrow(1, 105, 236, False)
    root = parsed(scene([105], [236, 300], stones=(3, None, 1), arrows=moves, clearing=2))
    assert sorted(data(root, "piece", "field", "seat")) == [
        ("105", "0"),
        ("236", "1"),
        ("300", "1"),
    ]
    assert data(root, "stone", "stone", "place") == [("BUK", "3"), ("ROL", None), ("SAM", "1")]
    assert data(root, "arrow walk", "seat", "origin", "target") == [("0", "0", "105")]
    assert data(root, "arrow beam", "seat", "origin", "target") == [("1", "105", "236")]
    assert data(root, "camp active", "seat", "count") == [("0", "8")]
    assert data(root, "start", "field") == [("0",)]
    assert set(data(root, "clearing", "place")) == {("2",)}


def test_from_near_a_piece_stands_on_its_fields_centre_and_bears_its_number():
    body, number = parsed(scene([417, 418])).find(".//*[@class='piece']/*[@class='near']")
    assert (float(body.get("x")), float(body.get("y"))) == CENTRES[417]
    assert number.text == "417"


def test_of_earlier_moves_only_standing_walkers_and_the_viewers_losses_are_hinted_at():
    earlier = Arrow(1, 0, 105, True), Arrow(0, 105, 108, False), Arrow(1, 105, 102, True)
    others = Arrow(2, 0, 305, True), Arrow(1, 305, 308, False)
    latest = Arrow(3, 0, 505, True), Arrow(2, 505, 508, False), Arrow(3, 505, 502, True)
    shown = scene([108], [102, 308], [305, 508], [502], arrows=earlier + others + latest, viewer=0)
    root = parsed(shown)
    assert data(root, "arrow walk", "target") == [("102",), ("305",), ("505",), ("502",)]
    assert data(root, "arrow beam", "target") == [("108",), ("508",)]


def test_the_viewers_own_touch_is_no_loss_to_hint_at():
    went = Arrow(1, 0, 105, True), Arrow(0, 336, 0, False), Arrow(1, 105, 102, True)
    assert data(parsed(scene([], [102], arrows=went, viewer=0)), "arrow beam") == []


def test_it_needs_no_style_no_script_and_nothing_from_outside():
    elements = list(parsed(crowded(seed=1)).iter())
    tags = {element.tag.split("}")[1] for element in elements}
    assert tags == {"svg", "defs", "g", "use", "rect", "circle", "path", "text"}
    assert not any("style" in element.attrib for element in elements)
    defined = sorted(f"#{element.get('id')}" for element in elements if element.get("id"))
    assert defined == sorted({element.get("href") for element in elements if element.get("href")})


def test_names_are_escaped_and_keep_their_script():
    shown = texts(parsed(scene(names=('<b a="&">\x00', "李小龙")), svg.draw))
    assert '<b a="&">' in shown
    assert "李小龙" in shown


def test_a_finished_game_has_a_winner_but_no_roll_and_nobody_to_move():
    root = parsed(scene(cards=("BUK", "ROL", "SAM"), to_move=False), svg.draw)
    golden = [player[0].get("fill") == GOLD for player in root.findall(".//*[@class='player']")]
    assert golden == [True, False]
    assert data(root, "roll") == data(root, "camp active") == []


def test_every_position_of_a_game_shows_its_pieces():
    for shown in list(played(seed=1, players=5, actions=120))[::6]:
        standing = {(str(f), str(seat)) for f, seat in shown.position.occupants().items()}
        assert set(data(parsed(shown), "piece", "field", "seat")) == standing


def test_every_picture_of_the_rules_is_well_formed():
    for name, drawing in illustrations.by_name().items():
        root = ElementTree.fromstring(svg.document("illustration", name, drawing))
        used = {each.get("href")[1:] for each in root.findall(".//{*}use")}
        assert used == {each.get("id") for each in root.find("{*}defs")}
