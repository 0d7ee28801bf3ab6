from xml.etree import ElementTree

import pytest
from samples import BOX

import lbfast
from lbfast import Error, grid


def parts(picture, tag):
    return ElementTree.fromstring(picture._repr_svg_()).findall(f"{{http://www.w3.org/2000/svg}}{tag}")


def texts(picture):
    return [text.text for text in parts(picture, "text")]


def test_each_word_is_a_numbered_line_of_its_own_colour(tmp_path):
    picture = lbfast.draw(BOX, ["pilgrimage", "enclose"])
    assert {*"ICOMREGNSAPL12", "PILGRIMAGE", "ENCLOSE"} == set(texts(picture))
    _, *strokes = [line.get("stroke") for line in parts(picture, "polyline")]
    assert strokes == [strokes[0]] * 9 + [strokes[-1]] * 6 and strokes[0] != strokes[-1]
    picture.save(tmp_path / "box.svg")
    assert (tmp_path / "box.svg").read_text("utf-8") == str(picture)


@pytest.mark.parametrize(
    "box", ["a b", "abc def ghi", "a bc def ghij", "ab cd ef gh ij kl", "abcdefghijklmnopqrs t", "ßé жλ"]
)
def test_every_letter_of_any_shape_is_inside_the_picture(box):
    picture = lbfast.draw(box)
    (card,), letters = parts(picture, "rect"), parts(picture, "text")
    assert len({(text.get("x"), text.get("y")) for text in letters}) == len(box.replace(" ", ""))
    for axis, size in (("x", "width"), ("y", "height")):
        assert all(10 < float(text.get(axis)) < float(card.get(size)) - 10 for text in letters)


def test_a_grid_has_values_and_a_shaded_numbered_path():
    found = grid.solve(grid.Board([["ch", "a/e"], ["<b>&", "-t"]], [[40, 50], [0, 60]]), ["chat"])
    picture = lbfast.draw(found, "CHAT")
    assert texts(picture) == ["CH", "40", "1", "A/E", "50", "2", "-T", "60", "3", "CHAT · 150 points"]
    assert len({square.get("fill") for square in parts(picture, "rect")}) == 5
    assert texts(lbfast.draw(found))[-1] == "1 word, 150 points"


def test_what_cannot_be_drawn():
    with pytest.raises(Error, match="the box lacks <"):
        lbfast.draw(BOX, ["<script>"])
    with pytest.raises(Error, match="'dog' is not on the board"):
        lbfast.draw(grid.solve("cats"), "dog")
