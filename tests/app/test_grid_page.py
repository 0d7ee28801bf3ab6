"""The live grid page, end to end."""

import random
import re
from base64 import b64encode

import pytest
from pages import (
    PHONE,
    SCREENS,
    compose,
    expect,
    faults_of_access,
    fits_and_suits,
    focused,
    has_focus_somewhere,
    keys,
    menu,
    shown_path,
    wait_for_address,
)
from samples import serving

import lbfast
from lbfast import grid
from lbfast.app._grid import open_board
from lbfast.grid.board import as_csv, read_board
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
    keys(page, "pers lat sine ters")
    expect(page.locator("#notes")).to_have_text("Row 1 has 4 tiles and row 2 has 3.")
    assert tile(page, 7).get_attribute("aria-invalid") and not page.locator("#words li").count()


def test_short_values_are_not_scored_as_if_they_were_right(solved):
    solved.keyboard.press("End"), keys(solved, " 4 1 2 2 3 2 4 2 2 2 2 2 1 2 2")
    expect(solved.locator("#notes .bad")).to_contain_text("15 values. What is missing could be anywhere")
    assert solved.locator(".unsure .points").count() == len(grid.solve(BOARD)) and shown_path(solved)
    typed = solved.input_value("#text")
    tile(solved, 0).click(), keys(solved, "x"), solved.click("#menu summary")
    assert solved.input_value("#text") == typed and not any(map(solved.is_visible, ("#editor", "#save")))
    solved.fill("#text", f"{BOARD} {VALUES}"), shows(solved, VALUED)
    assert not solved.locator(".unsure").count() and solved.is_visible("#save") == solved.is_visible("#open")


@pytest.mark.parametrize(
    ("text", "cell", "place"),
    [
        ("pers laatg sine ters", 4, "laatg"),
        (f"{BOARD}\n4 1 2 2, 3 2 4, 2 2 2 2, 2 1 2 2", 6, "3 2 4"),
        (f"{BOARD} 4122 w224 2222 2122", 4, "w"),
    ],
)
def test_a_marked_tile_leads_to_its_place_in_the_text(visit, english, text, cell, place):
    page = visit(english, **PHONE)
    page.fill("#text", text), expect(tile(page, cell)).to_have_attribute("aria-invalid", "true")
    tile(page, cell).tap()
    selected = page.locator("#text").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert (focused(page), selected) == ("text", place)


def test_the_text_grows_on_a_phone(visit, english):
    page = visit(english, **PHONE)
    page.fill("#text", "\n".join(f"{BOARD} {VALUES}".split())), shows(page, VALUED)
    assert page.locator("#text").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_only_values_that_are_not_the_games_own_are_called_guessed(solved):
    assert "16 values guessed" in solved.inner_text("#filter") and solved.locator(".guessed").count() == 16
    for game in ("ruzzle", "spellcast"):
        solved.select_option("#rules", game), shows(solved, BOARD, getattr(grid, game.upper()))
        assert "guessed" not in solved.inner_text("#filter") and "~" not in solved.inner_text("#board")


def test_a_key_after_a_pause_or_enter_starts_afresh(solved):
    value = solved.locator("#board .value").first
    tile(solved, 0).click(), keys(solved, "7"), expect(solved.locator("#keys")).to_have_value("")
    keys(solved, "2"), expect(value).to_have_text("2")
    keys(solved, "\n5"), expect(value).to_have_text("5")
    keys(solved, "\n412232"), expect(solved.locator("#notes")).to_contain_text("one tile")
    assert value.inner_text() == "5"


def test_a_word_is_traced_from_the_tile_that_it_is_listed_under(visit, english):
    page = visit(f"{english}#board=cac sts&rules=boggle&group=start&cell=2&word=cat")
    expect(page.locator("#caption")).to_contain_text("path 1 of 2")
    assert shown_path(page)[0] == 0


def test_the_tour_follows_the_arrows_and_keeps_to_its_steps(visit, english):
    pytest.importorskip("scipy")
    page = visit(f"{english}#board=cat+ers")
    steps = shows(page, "cat ers").tour().steps
    menu(page, "#start-tour"), expect(page.locator("#play")).to_be_visible()
    page.keyboard.press("ArrowRight"), page.press("#words", "ArrowDown")
    assert (page.input_value("#step"), shown_path(page)) == ("3", steps[2].path)
    page.click(f"#word-{steps[9].words[0]}")
    assert (page.input_value("#step"), shown_path(page)) == ("10", steps[9].path)
    page.fill("#step", "9999"), expect(page.locator("#step")).to_have_value(str(len(steps)))


def test_a_refused_file_is_named(solved, write):
    solved.set_input_files("#file", write("pers\nlat\nsine", "mine.csv"))
    expect(solved.locator("#notes")).to_contain_text("The file 'mine.csv' was not opened: row 1")


def test_an_edit_changes_only_the_chosen_tile(solved):
    def reads(rows):
        expect(solved.locator("#text")).to_have_value(re.compile(rows))

    tile(solved, 1).click(), keys(solved, "a/e10"), reads("^p a/e r s / l a t g / s")
    assert solved.locator("#board .value:not(.guessed)").all_inner_texts() == ["10"]
    keys(solved, "\nx<"), reads("^p a/e r s / l a t g / s"), keys(solved, "e"), reads(f"^{BOARD}")
    solved.fill("#text", BOARD), tile(solved, 5).click(), keys(solved, " \n")
    expect(tile(solved, 5)).to_have_attribute("aria-pressed", "false")
    solved.fill("#search", "pe"), tile(solved, 4).click(), solved.click("#tile"), keys(solved, "n")
    assert len(shows(solved, "pers natg sine ters")) == solved.locator("#words li").count()
    assert solved.input_value("#search") == "" and solved.is_visible("#tile")


def test_a_word_is_traced_at_the_points_that_it_is_listed_at(visit, english):
    page = visit(f"{english}#board=aca sts%0A911 111&cell=2&word=cats")
    expect(page.locator("#caption")).to_contain_text("cats (12)")


def test_the_editor_and_the_notes_stay_in_a_short_window(visit, english):
    page = visit(f"{english}#board={BOARD} {VALUES}", viewport={"width": 1366, "height": 657})
    shows(page, VALUED), tile(page, 0).click(), page.select_option("#premium", "TW"), page.fill("#value", "x")
    assert page.input_value("#text").count("\n") == 2
    for part in ("#caption", "#editor", "#notes"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("screen", SCREENS)
def test_access(visit, english, screen):
    page = visit(english, **SCREENS[screen])
    assert not faults_of_access(page)
    page.goto(f"{english}#board=cat ers%0ADL TL DW / TW - -&rules=spellcast&swaps=1&cell=0")
    page.wait_for_selector(".swapped"), page.click("#menu summary")
    assert not faults_of_access(page)


def test_a_tile_cannot_replace_text_that_has_an_error(solved):
    solved.keyboard.press("End"), keys(solved, f"\n{VALUES} 77")
    expect(solved.locator("#text")).to_have_attribute("aria-invalid", "true")
    tile(solved, 0).click(), keys(solved, "x")
    expect(solved.locator("#notes")).to_contain_text("cannot be edited")
    assert solved.input_value("#text") == f"{BOARD}\n{VALUES} 77" and not solved.is_visible("#words")


def test_typing_a_board_and_its_values_on_the_tiles(visit, english):
    page = visit(english)
    tile(page, 0).click(), keys(page, "pers laatg sine ters")
    expect(page.locator("#notes")).to_have_text("Row 1 has 4 tiles and row 2 has 5.")
    tile(page, 5).click(), keys(page, "latg"), page.keyboard.press("End")
    assert len(shows(page, BOARD)) == page.locator("#words li").count()
    keys(page, " " + VALUES[:6] + "9<" + VALUES[6:]), shows(page, VALUED)
    tile(page, 2).click(), keys(page, "<")
    expect(page.locator("#board span")).to_have_text([letter.strip() for letter in "PE SLATGSINETERS"])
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
        grid.solve(grid.Board.load(path)).total == found.total
        and f"{found.total:,} points" in cli("grid", "--file", path)[1]
    )
    (fresh := visit(english)).set_input_files("#file", path), shows(fresh, BOARD, grid.RUZZLE)
    VALUED.save(path), fresh.set_input_files("#file", path), shows(fresh, VALUED, grid.RUZZLE)
    menu(fresh, "#clear"), fresh.go_back(), shows(fresh, VALUED, grid.RUZZLE)
    grid.Board(["ca", "ts"], rules=grid.SPELLCAST, swaps=1).save(path), fresh.set_input_files("#file", path)
    shows(fresh, "cats", grid.SPELLCAST, swaps=1)


def test_a_search_reaches_past_the_listed_words(visit, write):
    longer = {"été" + "".join(random.Random(seed).choices("abcdefgh", k=6)) for seed in range(5200)}
    with serving("--words", write("\n".join(["été", *longer]))) as server:
        page = visit(f"{server.address}#board=été+???+???&rules=word-hunt")
        expect(page.locator("#filter")).to_contain_text("the best 5,000")
        page.focus("#search"), keys(page, "ETE")
        expect(page.locator("#words:not([aria-busy]) .word").first).to_have_text("été")
        page.fill("#text", "ру ки")
        expect(page.locator("#notes")).to_contain_text("none of these letters")
        menu(page, "#clear"), page.click("#example"), page.wait_for_selector("#words:not([aria-busy]) .word")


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
    for _ in range(2000):
        height, width = rng.randint(1, 5), rng.randint(1, 5)
        tiles = rng.choice(
            [
                "abqu?.",
                ["qu", "a", "-ing", "re-", "a/b", "dl", "tw", ".", "tion", "?"],
                ["qu", "ch", "a/b", "-ing", "."],
                ["x", "3#", 'a"', "=1"],
            ]
        )
        choices = tiles, rng.choice([[None], [1, 4], [None, 2, 30]]), rng.choice([[None], [None, "DL", "TW"]])
        boards.append(grid.Board(*([rng.choices(some, k=width) for _ in range(height)] for some in choices)))
    script = """async boards => {
        const { openedTiles, written } = await import("grid/tiles.js");
        return boards.map(board => written(openedTiles(board)));
    }"""
    opened = [open_board({"file": b64encode(as_csv(board).encode()).decode()}) for board in boards]
    for board, text in zip(boards, solved.evaluate(script, opened)):
        again, doubts = read_board(text)
        assert (again, again.ignored, len(doubts)) == (board, board.ignored, len(board.ignored)), text


def test_random_actions_lose_nothing_typed(solved):
    """A slip is named and not scored. An edit changes one tile, and then all the board's words are listed."""
    rng, letters, values = random.Random(0), list(BOARD.replace(" ", "")), [None] * 16
    actions = ["letter", "value", "field", "erase", "take back", "slip", "search", "choose", "undo", "reload"]
    for action in rng.sample(actions * 3, 30):
        cell, before = rng.randrange(16), (letters[:], values[:])
        if action == "letter":
            letters[cell] = rng.choice([*"aeinrst", "a/e", "ch"])
            tile(solved, cell).click(), keys(solved, f"z<{letters[cell]}")
        elif action == "value":
            values[cell] = rng.randrange(13)
            tile(solved, cell).click(), keys(solved, str(values[cell]))
        elif action == "field":
            letters[cell] = rng.choice("lmn")
            solved.press("#keys", "Escape"), tile(solved, cell).click(), solved.click("#tile")
            keys(solved, letters[cell])
        elif action == "erase":
            letters[cell] = "."
            tile(solved, cell).click(), keys(solved, "<")
        elif action == "take back":
            tile(solved, cell).click(), keys(solved, "x7<<")
        elif action == "slip":
            text = solved.input_value("#text")
            solved.fill("#text", text[0] + " " * (" / " in text.partition("\n")[0]) + text)
            expect(solved.locator("#notes .bad").first).to_be_visible()
            expect(solved.locator("#words:not([aria-busy]) li")).to_have_count(0)
            solved.fill("#text", text)
        elif action == "search":
            solved.fill("#search", "e")
        elif action == "choose":
            solved.select_option("#order", rng.choice(["points", "length"])), tile(solved, cell).click()
        elif action == "undo":
            wait_for_address(solved), menu(solved, "#clear"), wait_for_address(solved)
            solved.go_back()
        else:
            wait_for_address(solved), solved.reload()
        board = grid.Board(*([cells[at : at + 4] for at in range(0, 16, 4)] for cells in (letters, values)))
        found = shows(solved, board)
        assert grid.Board.parse(solved.input_value("#text")) == board and has_focus_somewhere(solved)
        guesses = sum(value is None and letter != "." for letter, value in zip(letters, values))
        assert solved.locator("#board .guessed").count() == guesses
        if (letters, values) != before:
            assert solved.locator("#words li").count() == len(found)
