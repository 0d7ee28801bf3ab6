"""The addresses and the storage of each release's pages still open."""

import json

import pytest
from pages import expect
from samples import BOX, WORDS

DAY = {"sides": BOX.split(), "dictionary": WORDS, "ourSolution": ["enclose", "epigram"]}
BOX_PAGES = {
    "0.2.0": ("box=ico+mre+gns+apl&played=enclose&day=1", DAY, ""),
    "0.3.0": (
        "box=ico+mre+gns+apl&mode=play&played=enclose&day=ico+mre+gns+apl&word=epi&hints=1",
        DAY | {"par": 4, "printDate": "2024-11-07", "foldAccents": False, "respell": {}},
        "epi",
    ),
}
GRID_PAGES = {
    "0.2.0": "board=cat+ers&rules=boggle&order=alphabet&group=none&reverse=1&search=cat",
    "0.3.0": "board=cat+ers&rules=boggle&order=alphabet&group=none&reverse=1&search=cat&word=cat&cell=0",
}


@pytest.mark.parametrize("release", BOX_PAGES)
def test_the_box_page(visit, english, release):
    (address, puzzle, typed), page = BOX_PAGES[release], visit(english)
    page.evaluate("text => localStorage.setItem('lbfast.puzzles', text)", json.dumps([puzzle]))
    page.evaluate("text => localStorage.setItem('lbfast.refused', text)", json.dumps(["sail"]))
    page.goto(f"{english}box#{address}")
    expect(page.locator("#facts")).to_contain_text("10 playable words in the puzzle's own list")
    assert (page.inner_text("#played"), page.inner_text("#refused")) == ("ENCLOSE", "Allow “sail”")
    assert page.input_value("#word") == typed


@pytest.mark.parametrize("release", GRID_PAGES)
def test_the_grid_page(visit, english, release):
    page = visit(f"{english}#{GRID_PAGES[release]}")
    expect(page.locator("#board button")).to_have_count(6)
    assert [page.input_value(f"#{name}") for name in ("rules", "order", "search")] == [
        "boggle",
        "alphabet",
        "cat",
    ]
