from xml.etree import ElementTree

from harness.scenes import crowded, played, scene
from pbem.engine import board
from pbem.render.pictures import svg
from pbem.render.pictures.geometry import CENTRES, SIZE
from pbem.render.pictures.scene import Arrow


def parsed(shown, **options):
    return ElementTree.fromstring(svg.draw(shown, **options))


def data(root, kind, *keys):
    found = root.findall(f".//*[@class='{kind}']")
    return [tuple(group.get(f"data-{key}") for key in keys) for group in found]


def texts(root):
    return [element.text for element in root.findall(".//{*}text")]


def test_without_the_legend_it_is_the_square_board_with_every_number():
    root = parsed(scene(), legend=False)
    assert root.get("viewBox") == f"0 0 {SIZE} {SIZE}"
    assert {str(field) for field in board.FIELDS} <= set(texts(root))
    assert "Anna" not in texts(root)


def test_a_script_can_find_pieces_stones_arrows_and_the_start():
    moves = Arrow(0, 0, 105, True), Arrow(1, 105, 236, False)
    root = parsed(scene([105], [236, 300], stones=(3, None, 1), arrows=moves, clearing=2))
    assert data(root, "piece", "field", "seat") == [("105", "0"), ("236", "1"), ("300", "1")]
    assert data(root, "stone", "stone", "place") == [("BUK", "3"), ("ROL", None), ("SAM", "1")]
    assert data(root, "arrow walk", "seat", "origin", "target") == [("0", "0", "105")]
    assert data(root, "arrow beam", "seat", "origin", "target") == [("1", "105", "236")]
    assert data(root, "camp active", "seat", "count") == [("0", "8")]
    assert data(root, "start", "field") == [("0",)]
    assert set(data(root, "clearing", "place")) == {("2",)}


def test_a_piece_stands_on_its_fields_centre_and_bears_its_number():
    body, number = parsed(scene([417])).find(".//*[@class='piece']")
    assert (int(body.get("x")), int(body.get("y"))) == CENTRES[417]
    assert number.text == "417"


def test_it_needs_no_style_no_script_and_nothing_from_outside():
    elements = list(parsed(crowded(seed=1)).iter())
    tags = {element.tag.split("}")[1] for element in elements}
    assert tags == {"svg", "defs", "g", "use", "rect", "circle", "path", "text"}
    assert not any("style" in element.attrib for element in elements)
    defined = sorted(f"#{element.get('id')}" for element in elements if element.get("id"))
    assert defined == sorted({element.get("href") for element in elements if element.get("href")})


def test_names_are_escaped_and_keep_their_script():
    shown = texts(parsed(scene(names=('<b a="&">\x00', "李小龙"))))
    assert '<b a="&">' in shown
    assert "李小龙" in shown


def test_a_finished_game_has_a_winner_but_no_roll_and_nobody_to_move():
    root = parsed(scene(cards=("BUK", "ROL", "SAM"), to_move=False))
    assert "has won" in texts(root)
    assert data(root, "roll") == data(root, "camp active") == []


def test_every_position_of_a_game_shows_its_pieces():
    for shown in list(played(seed=1, players=5, actions=120))[::6]:
        standing = {(str(f), str(seat)) for f, seat in shown.position.occupants().items()}
        assert set(data(parsed(shown), "piece", "field", "seat")) == standing
