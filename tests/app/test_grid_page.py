"""The live grid page, end to end."""

import random
from base64 import b64encode

import pytest
from pages import (
    PHONE,
    SCREENS,
    compose,
    expect,
    fits_and_suits,
    focused,
    has_focus_somewhere,
    keys,
    menu,
    shown_path,
)
from samples import serving

import lbfast
from lbfast import grid
from lbfast.app._grid import open_board
from lbfast.grid.board import as_csv, board_so_far
from lbfast.lexicon import common_rank

BOARD, VALUES = "pers latg sine ters", "4122 3224 2222 2122"
VALUED = grid.Board(BOARD.split(), [list(map(int, row)) for row in VALUES.split()])


def shows(page, board, rules=grid.WORDAMENT, **options):
    found = grid.solve(board, rules=rules, **options)
    totals = page.locator("#counts:not([aria-busy]) #totals")
    expect(totals).to_have_text(f"{len(found):,} words, {found.total:,} points")
    return found


def tile(page, cell):
    return page.locator("#board button").nth(cell)


@pytest.fixture
def solved(visit, english):
    page = visit(f"{english}#board={BOARD}")
    shows(page, BOARD)
    return page


@pytest.mark.parametrize("screen", SCREENS)
def test_typing_alone_shows_the_best_path(visit, english, screen):
    page = visit(english, **SCREENS[screen])
    keys(page, "pers latg so<i")
    shows(page, "pers latg si..")
    keys(page, f"ne ters {VALUES[:7]}9<{VALUES[7:]}")
    found = shows(page, VALUED)
    expect(page.locator("#caption")).to_contain_text(best := found.sorted()[0])
    assert shown_path(page) == found[best].path and fits_and_suits(page, screen)
    page.reload(), shows(page, VALUED)
    assert focused(page) == "text"


def test_an_empty_page_offers_an_example(visit, english):
    page = visit(english)
    assert page.locator("main button:not(#board *)").filter(visible=True).all_inner_texts() == [
        "Try an example"
    ]
    page.click("#example"), shows(page, BOARD)
    assert has_focus_somewhere(page)


def test_a_short_row_is_marked(visit, english):
    page = visit(english)
    keys(page, "pers lat sine ters"), shows(page, "pers lat. sine ters")
    assert "Row 2 is short" in page.inner_text("#notes") and tile(page, 7).get_attribute("aria-invalid")


def test_a_tile_cannot_replace_text_that_has_an_error(solved):
    solved.keyboard.press("End"), keys(solved, f"\n{VALUES} 77")
    expect(solved.locator("#text")).to_have_attribute("aria-invalid", "true")
    tile(solved, 0).click(), keys(solved, "x")
    expect(solved.locator("#notes")).to_contain_text("cannot be edited")
    assert solved.input_value("#text") == f"{BOARD}\n{VALUES} 77" and solved.get_attribute(
        "#words", "aria-busy"
    )


def test_typing_a_board_and_its_values_on_the_tiles(visit, english):
    page = visit(english)
    tile(page, 0).click(), keys(page, "pers lax<tg sineters")
    assert len(shows(page, BOARD)) == page.locator("#words li").count()
    keys(page, VALUES[:6] + "9<" + VALUES[6:]), shows(page, VALUED)
    tile(page, 2).click(), keys(page, "<")
    expect(page.locator("#board span")).to_have_text([letter.strip() for letter in "P RSLATGSINETERS"])
    page.go_back(), shows(page, VALUED)


@pytest.mark.parametrize("where", ["#text", "#board button"])
def test_a_composing_keyboard_loses_no_letter(visit, english, where):
    page = visit(english, **PHONE)
    page.locator(where).first.tap()
    for row in BOARD.split():
        compose(page, row[0], row[:2], row[:2] + "x", row), keys(page, " ")
    shows(page, BOARD)


def test_a_letter_as_a_value_marks_its_field(solved):
    tile(solved, 0).click(), solved.focus("#value"), keys(solved, "x")
    solved.reload()
    expect(solved.locator("#value[aria-invalid]")).to_have_value("x")
    assert solved.input_value("#text") == BOARD
    solved.focus("#value"), solved.keyboard.press("End"), keys(solved, "<50")
    shows(solved, grid.Board(BOARD.split(), [[50, None, None, None], None, None, None]))
    expect(solved.locator("[aria-invalid]")).to_have_count(0)


def test_an_invalid_tile_mended_to_a_hole_loses_its_mark(solved):
    tile(solved, 15).click(), solved.focus("#tile"), solved.keyboard.press("End"), keys(solved, "<3#")
    expect(solved.locator("#board [aria-invalid]")).to_have_text("3#")
    keys(solved, "<<"), shows(solved, "pers latg sine ter.")
    expect(solved.locator("[aria-invalid]")).to_have_count(0)


def test_special_tiles_premiums_rules_and_back(visit, english):
    page = visit(f"{english}#board=cat+ers&rules=wordament&order=points&group=none&reverse=0")
    shows(page, "cat ers"), tile(page, 0).click()
    page.fill("#tile", "c/b"), page.fill("#value", "50"), page.select_option("#premium", "TW")
    rows, premiums = [["c/b", "a", "t"], "ers"], [["TW", None, None], None]
    shows(page, grid.Board(rows, [[50, None, None], None], premiums))
    menu(page, "#guess"), shows(page, guessed := grid.Board(rows, None, premiums))
    page.get_by_text("bat", exact=True).click()
    expect(page.locator("#board span").first).to_have_text("B")
    page.select_option("#rules", "boggle"), shows(page, grid.Board(rows), grid.BOGGLE)
    expect(page.locator("#board .value")).to_have_count(0)
    page.go_back(), shows(page, guessed)


def test_a_saved_board_keeps_its_rules(solved, visit, english, tmp_path, cli):
    solved.select_option("#rules", "ruzzle")
    found = shows(solved, BOARD, grid.RUZZLE)
    with solved.expect_download() as download:
        menu(solved, "#save")
    download.value.save_as(path := tmp_path / "board.csv")
    assert (
        grid.Board.load(path) == found.board and f"{found.total:,} points" in cli("grid", "--file", path)[1]
    )
    (fresh := visit(english)).set_input_files("#file", path), shows(fresh, BOARD, grid.RUZZLE)
    VALUED.save(path), fresh.set_input_files("#file", path), shows(fresh, VALUED, grid.RUZZLE)
    menu(fresh, "#clear"), fresh.go_back(), shows(fresh, VALUED, grid.RUZZLE)


def test_a_search_reaches_past_the_listed_words(visit, write):
    longer = {"été" + "".join(random.Random(seed).choices("abcdefgh", k=6)) for seed in range(5200)}
    with serving("--words", write("\n".join(["été", *longer]))) as server:
        page = visit(f"{server.address}#board=été+???+???&rules=word-hunt")
        expect(page.locator("#filter")).to_contain_text("the best 5,000")
        page.focus("#search"), keys(page, "ETE")
        expect(page.locator("#words:not([aria-busy]) .word").first).to_have_text("été")


def test_a_step_can_be_typed_before_the_tour_has_come(visit, english):
    pytest.importorskip("scipy")
    page, held = visit(f"{english}#board=cat+ers"), []
    steps = shows(page, "cat ers").tour().steps
    page.route("**/api/grid/tour", lambda route: held.append(route))
    menu(page, "#start-tour"), keys(page, "12"), page.unroute("**/api/grid/tour")
    expect(page.locator("#caption")).to_have_text(", ".join(steps[11].words))
    assert (page.input_value("#step"), shown_path(page)) == ("12", steps[11].path)


def test_swaps_and_common_words(visit, english):
    page = visit(f"{english}#board=cat+ers")
    assert not page.is_visible("#swaps")
    page.select_option("#rules", "spellcast"), page.select_option("#swaps", "1"), menu(page, "#common")
    page.reload()
    found = shows(page, "cat ers", grid.SPELLCAST, swaps=1, max_rank=common_rank(lbfast.Lexicon.default()))
    best = found[found.sorted()[0]]
    ((cell, letter),) = best.swaps.items()
    assert shown_path(page) == best.path and f"→{letter.upper()}" in tile(page, cell).inner_text()


def test_a_failed_answer_is_marked_and_can_be_retried(solved):
    solved.route("**/api/grid", lambda route: route.abort())
    solved.keyboard.press("End"), keys(solved, "<n")
    expect(solved.locator("#notes")).to_contain_text("does not answer")
    assert solved.get_attribute("#words", "aria-busy") and not shown_path(solved)
    solved.unroute("**/api/grid"), solved.click("#retry"), shows(solved, "pers latg sine tern")


def test_answers_follow_where_the_browser_refuses_to_change_the_address(solved):
    solved.evaluate("history.pushState = history.replaceState = () => { throw new Error('too many') }; 0")
    solved.keyboard.press("End"), keys(solved, "<n"), shows(solved, "pers latg sine tern")
    solved.evaluate("delete history.pushState; delete history.replaceState")
    solved.wait_for_url(lambda url: "tern" in url)


def test_a_phone_keeps_the_board_in_view_and_its_values_clear(visit, english):
    page = visit(f"{english}#board={BOARD}", **PHONE)
    shows(page, BOARD)
    expect(page.locator("#words li").nth(3)).to_be_in_viewport(ratio=1)
    page.locator("#words li").nth(300).tap()
    for part in ("#board", "#words [aria-selected]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    arrows, values = (
        page.locator(some).evaluate_all("all => all.map(one => one.getBoundingClientRect())")
        for some in ("#trace path", "#board .value")
    )
    assert arrows and len(values) == 16
    for a, b in ((arrow, value) for arrow in arrows for value in values):
        assert (
            a["right"] < b["left"]
            or b["right"] < a["left"]
            or a["bottom"] < b["top"]
            or b["bottom"] < a["top"]
        )


def test_any_tiles_are_written_as_text_that_reads_back(solved):
    rng, boards = random.Random(0), []
    for _ in range(400):
        height, width = rng.randint(1, 5), rng.randint(1, 5)
        tiles = rng.choice(
            ["abqu?.", ["qu", "a", "-ing", "re-", "a/b", "dl", "tw", "."], ["x", "3#", 'a"', "=1"]]
        )
        choices = tiles, rng.choice([[None], [1, 4], [None, 2, 30]]), rng.choice([[None], [None, "DL", "TW"]])
        boards.append(grid.Board(*([rng.choices(some, k=width) for _ in range(height)] for some in choices)))
    script = """async boards => {
        const { openedTiles, written } = await import("grid/tiles.js");
        return boards.map(board => written(openedTiles(board)));
    }"""
    opened = [open_board({"file": b64encode(as_csv(board).encode()).decode()}) for board in boards]
    for board, text in zip(boards, solved.evaluate(script, opened)):
        draft = board_so_far(text)
        assert (draft, draft.board.ignored) == ((board, ()), board.ignored), text


def test_random_actions_lose_nothing_typed(solved):
    """Every letter, value and search stays as it was last typed, whatever is done in between."""
    rng, letters, values, search = random.Random(0), list(BOARD.replace(" ", "")), [None] * 16, ""
    for _ in range(40):
        action, cell = (
            rng.choice(["letter", "digit", "slip", "search", "choose", "undo", "reload"]),
            rng.randrange(16),
        )
        if action == "letter":
            letters[cell] = rng.choice("aeinrst")
            tile(solved, cell).click(), keys(solved, f"z<{letters[cell]}")
        elif action == "digit":
            values[cell] = rng.randrange(10)
            tile(solved, cell).click(), keys(solved, str(values[cell]))
        elif action == "slip":
            solved.focus("#text"), solved.keyboard.press("Control+End"), keys(solved, " #x<<<")
        elif action == "search":
            solved.focus("#search"), solved.keyboard.press("End"), keys(solved, "<" if search else "e")
            search = "" if search else "e"
        elif action == "choose":
            solved.select_option("#order", rng.choice(["points", "length"])), tile(solved, cell).click()
        elif action == "undo":
            (
                solved.wait_for_timeout(300),
                menu(solved, "#clear"),
                solved.wait_for_timeout(300),
                solved.go_back(),
            )
        else:
            solved.wait_for_timeout(300), solved.reload()
        board = grid.Board(*([cells[at : at + 4] for at in range(0, 16, 4)] for cells in (letters, values)))
        shows(solved, board)
        assert board_so_far(solved.input_value("#text")).board == board
        assert solved.input_value("#search") == search and has_focus_somewhere(solved)
