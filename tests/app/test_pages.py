"""Both live pages, end to end in headless Chromium."""

import json

import pytest
from samples import BOX, WORDS, serving

import lbfast
from lbfast import grid

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=15_000)
SCREENS = {
    "desktop-light": {"color_scheme": "light"},
    "phone-dark": {"color_scheme": "dark", "viewport": {"width": 360, "height": 680}},
}


@pytest.fixture(scope="module")
def english():
    with serving() as server:
        yield server.address


def totals(board, rules=grid.WORDAMENT):
    found = grid.solve(board, rules=rules)
    return f"{len(found):,} words, {found.total:,} points"


def fits_and_suits(page, screen):
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    is_dark = int(paper[4:].split(",")[0]) < 128
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth") and is_dark == (
        "dark" in screen
    )


@pytest.mark.parametrize("screen", SCREENS)
def test_typing_and_correcting_a_board_by_keyboard(visit, english, screen):
    page = visit(english, **SCREENS[screen])
    page.keyboard.press("Tab"), page.keyboard.press("Tab")
    page.keyboard.type("pers latg si")
    expect(page.locator("#totals")).to_have_text(totals("pers latg si.."))
    page.keyboard.type("ne ters")
    expect(page.locator("#totals")).to_have_text(totals("pers latg sine ters"))
    for key in ("Tab", "Tab", "ArrowRight", "o", "u"):
        page.keyboard.press(key)
    expect(page.locator("#totals")).to_have_text(totals("pous latg sine ters"))
    assert fits_and_suits(page, screen)
    page.reload()
    expect(page.locator("#totals")).to_have_text(totals("pous latg sine ters"))


def test_special_tiles_values_premiums_and_back(visit, english):
    page = visit(f"{english}#board=cat+ers")
    expect(page.locator("#totals")).to_have_text(totals("cat ers"))
    page.locator(".tile").first.click()
    page.fill("#tile", "3#")
    expect(page.locator(".tile[aria-invalid]")).to_have_text("3#")
    page.fill("#tile", "c/b"), page.fill("#value", "50"), page.select_option("#premium", "TW")
    rows, premiums = [["c/b", "a", "t"], "ers"], [["TW", None, None], None]
    expect(page.locator("#totals")).to_have_text(totals(grid.Board(rows, [[50, None, None], None], premiums)))
    page.click("#guess")
    expect(page.locator("#totals")).to_have_text(guessed := totals(grid.Board(rows, None, premiums)))
    page.get_by_text("bat", exact=True).click()
    expect(page.locator(".tile span").first).to_have_text("B")
    page.select_option("#rules", "boggle")
    expect(page.locator("#totals")).to_have_text(totals(grid.Board(rows), grid.BOGGLE))
    expect(page.locator(".tile .value")).to_have_count(0)
    page.go_back()
    expect(page.locator("#totals")).to_have_text(guessed)
    assert page.input_value("#rules") == "wordament"


def test_saving_clearing_opening_and_touring(visit, english, tmp_path):
    pytest.importorskip("scipy")
    page, board = (
        visit(english),
        grid.Board([["qu", "i"], ["t", "-ing"]], [[9, 1], [None, 5]], [None, ["DL", None]]),
    )
    page.fill("#text", "qu i\nt -ing\n\n9 1\n? 5\n\n- -\nDL -")
    expect(page.locator("#totals")).to_contain_text(f"{grid.solve(board).total} points")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / "board.csv")
    assert grid.Board.load(tmp_path / "board.csv") == board
    page.click("#clear")
    expect(page.locator("#totals")).to_have_text("0 words, 0 points")
    page.set_input_files("#file", tmp_path / "board.csv")
    expect(page.locator("#words .word")).to_have_text(grid.solve(board).sorted())
    page.click("#next-step")
    expect(page.locator("#caption")).to_contain_text(grid.solve(board).tour().steps[0].words[0])


@pytest.mark.parametrize("screen", SCREENS)
def test_playing_a_box_by_keyboard(visit, english, screen):
    page = visit(f"{english}box", **SCREENS[screen])
    page.keyboard.press("Tab"), page.keyboard.press("Tab")
    page.keyboard.type(BOX.replace(" ", ""))
    expect(page.locator("#totals")).to_contain_text(f"{len(lbfast.playable(BOX)):,} words")
    assert "programs" not in page.content()
    page.keyboard.type("pilgrimage\neconomies\n")
    expect(page.locator("#verdict")).to_contain_text("C and O in a row")
    page.press("#undo", "Enter")
    expect(page.locator("#verdict")).to_have_text("Still to use: C O N S")
    for hints in (1, 2):
        page.press("#hint", "Enter")
        expect(page.locator("#hints li")).to_have_text(lbfast.hints(BOX, played="pilgrimage")[:hints])
    page.fill("#word", "enclose"), page.press("#word", "Enter")
    expect(page.locator("#verdict")).to_have_text("Solved in 2 words, and none is shorter.")
    expect(page.locator(".stroke")).to_have_count(15)
    assert fits_and_suits(page, screen)
    page.go_back(), page.reload()
    expect(page.locator("#played")).to_have_text("pilgrimage")


def test_chains_are_browsed_and_refused_words_remembered(visit, english):
    page = visit(f"{english}box#box={BOX}")
    page.click("#reveal")
    expect(page.locator("#chains [aria-selected]")).to_have_text("programs – silence")
    page.press("#chains", "ArrowDown")
    expect(page.locator(".stroke")).to_have_count(len("promise" + "elegance") - 2)
    page.press("#chains", "ArrowUp"), page.get_by_text("Refuse “programs”").click()
    expect(page.locator("#chains li").first).to_have_text("promise – elegance")
    page.goto(f"{english}box#box=lme iuf wcb oas"), page.reload(), page.click("#reveal")
    expect(page.locator("#chains li").nth(1)).to_contain_text("safe")
    expect(page.locator("#refused")).to_have_text("Allow “programs”")


def test_a_saved_puzzle_survives_reload(visit, english, write):
    page, day = (
        visit(f"{english}box"),
        {"sides": BOX.upper().split(), "dictionary": WORDS, "ourSolution": ["ENCLOSE", "EPIGRAM"]},
    )
    page.set_input_files("#file", write(f"<script>window.gameData = {json.dumps(day)}</script>", "day.html"))
    expect(page.locator("#message")).to_contain_text("own words")
    page.reload(), page.click("#reveal")
    expect(page.locator("#chains li")).to_have_count(3)
    expect(page.locator("#chains li", has_text="official")).to_contain_text("enclose – epigram")


def test_a_list_in_another_script(visit, write):
    with serving("--words", write("кот\nток\nабвгде\nежзикл\nлма")) as server:
        page = visit(server.address)
        page.fill("#text", "КО ТЯ")
        expect(page.locator("#words .word")).to_have_text(["кот", "ток"])
        page.click("text=Letter Boxed"), page.click("#letters input >> nth=0")
        page.keyboard.type("адибеквжлгзм")
        page.click("#reveal")
        expect(page.locator("#chains li").first).to_contain_text("абвгде – ежзикл – лма")
