import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import BOX

import lbfast
from lbfast import Box, Error


@pytest.mark.parametrize(
    "box",
    [
        "ICO-MRE-GNS-APL",
        "ico, mre, gns, apl\n",
        "icomregnsapl",
        "i c o m r e g n s a p l",
        "i,c,o m,r,e g,n,s a,p,l",
        "i c o / m r e / g n s / a p l",
        "\ufeffI C O\r\nM R E\r\nG N S\r\nA P L\r\n",
        "{{I,C,O}, {M,R,E}, {G,N,S}, {A,P,L}}",
        '["ICO","MRE","GNS","APL"]',
        "ico\xa0mre–gns—apl",
        BOX.split(),
        [list(side) for side in BOX.split()],
        list("icomregnsapl"),
        Box(BOX),
    ],
)
def test_spellings(box):
    assert Box(box).sides == ("ico", "mre", "gns", "apl")


def test_other_shapes_and_alphabets():
    assert Box("{{a}, {b,c}, {d}, {e}}").sides == ("a", "bc", "d", "e")
    assert Box("Ée ẞς").sides == Box("e\u0301E ßΣ").sides == ("ée", "ßσ")


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ("", "no letters"),
        ("icomregnsap", "11 letters and no sides"),
        ("i c o m r e g n s a p", "11 letters and no sides"),
        ("ico mre gns api", "'i' more than once"),
        ("ico mre gns ap1", "'1', which is not a letter"),
        ("abcdefg hijklmn opqrstu", "21 letters, over the limit of 20"),
        ("a" * 5000, "over the limit"),
        (["ab", ""], "empty side"),
        (["ab", [1]], "made of letters"),
        (None, "iterable"),
        (b"ico mre", "iterable"),
    ],
)
def test_bad_boxes(box, cause):
    with pytest.raises(Error, match=cause):
        lbfast.solve(box)


def test_a_box_is_a_value():
    box = Box(BOX)
    assert {box: 1}[pickle.loads(pickle.dumps(box))] == 1
    assert repr(box) == f"Box('{BOX}')"
    with pytest.raises(AttributeError):
        box.sides = ()


@given(
    st.permutations("icomregnsApl"),
    st.lists(st.sampled_from([*" -,i1", "", "", "", ""]), min_size=13, max_size=13),
)
def test_the_compiled_reader_agrees_with_box(letters, gaps):
    lbfast.solve_many([])
    text = "".join(gap + letter for gap, letter in zip(gaps, [*letters, ""]))
    for typed in (text, text.replace("1", "").replace("i", "")):
        try:
            box = Box(typed)
        except Error:
            with pytest.raises(Error):
                lbfast.solve(typed)
        else:
            assert lbfast.solve(typed) == lbfast.solve(box)
            assert next(lbfast.solutions(typed), None) == next(lbfast.solutions(box), None)
