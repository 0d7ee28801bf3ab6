"""The page from `grid --html`, in headless Chromium."""

import pytest
from pages import PHONE, menu, shown_path

from lbfast import grid
from lbfast.cli import main
from lbfast.grid._solution import ORDERS

HOSTILE = "</script><img/src=x>"
ROWS, WORDS = ["c,a,t", "s,a,t", f"{HOSTILE},.,x"], ["cat", "sat", "cast", "scat", "tax"]
FOUND = grid.solve([row.split(",") for row in ROWS], WORDS)


@pytest.fixture
def explore(visit, write):
    pytest.importorskip("scipy")

    def open_board(rows=ROWS, words=WORDS, *options, **screen):
        board, listed = write("\n".join(rows), "board"), write("\n".join(words), "words")
        main(["grid", "--file", str(board), "--words", str(listed), "--html", f"{board}.html", *options])
        return visit(board.with_suffix(".html").as_uri(), **screen)

    return open_board


def listed(page):
    return page.locator("#words .word").all_inner_texts()


def test_totals_orders_groups_and_search(explore):
    page = explore()
    assert page.inner_text("#totals") == f"4 words, {FOUND.total} points" and not page.is_visible("#text")
    assert page.locator("#order option").evaluate_all("all => all.map(one => one.value)") == [*ORDERS, "tour"]
    for order in [*ORDERS, "tour", "distance"]:
        page.select_option("#order", order)
        assert listed(page) == FOUND.sorted(order)
    assert f"{FOUND['scat'].distance:.2f} tiles" in page.inner_text("#words")
    menu(page, "#reverse")
    for group in ("start", "letter"):
        page.select_option("#group", group)
        assert listed(page) == FOUND.sorted("distance", group=group)[::-1]
    page.fill("#search", "CA")
    assert sorted(listed(page)) == ["cat", "scat"]


def test_the_commands_choices_hold_and_survive_back(explore):
    page = explore(ROWS, WORDS, "--order", "length", "--group", "letter", "--reverse")
    assert listed(page) == FOUND.sorted("length", group="letter")[::-1]
    page.select_option("#order", "points")
    page.goto("about:blank")
    page.go_back()
    assert page.input_value("#order") == "points" and listed(page) == FOUND.sorted(group="letter")[::-1]


def test_alphabetical_order_is_the_languages(explore):
    assert listed(explore(["ё ж", "я к"], ["ёжк", "яжк", "кёж"], "--order", "alphabet")) == [
        "ёжк",
        "кёж",
        "яжк",
    ]


def test_each_path_shows_its_own_points_and_letters(explore):
    page = explore(["over- a/e s t", "ch r t e", "i n -ing l", "d o qu a"], ["estrich"])
    page.click("#words .word")
    assert "(80)" in page.inner_text("#caption") and page.locator("#board span").nth(1).inner_text() == "E"
    page.click("#next")
    assert "(42)" in page.inner_text("#caption") and page.locator("#board span").nth(1).inner_text() == "A/E"


def test_a_word_shows_its_best_path_then_the_others(explore):
    page, seen = explore(), []
    page.get_by_text("cat", exact=True).click()
    for _ in FOUND["cat"].paths:
        seen.append(shown_path(page))
        page.click("#next")
    assert (
        shown_path(page) == seen[-1]
        and seen[0] == FOUND["cat"].path
        and tuple(sorted(seen)) == FOUND["cat"].paths
    )


def test_a_tile_filters_the_words_and_their_paths(explore):
    page = explore()
    page.locator("#board button").nth(5).click()
    assert sorted(listed(page)) == FOUND.words_through(5)
    page.get_by_text("cat", exact=True).click()
    assert 5 in shown_path(page) and 5 not in FOUND["cat"].path
    page.click("#show-all")
    assert len(listed(page)) == len(FOUND)


def test_the_tour_steps_jumps_and_plays(explore):
    page, steps = explore(), FOUND.tour().steps
    menu(page, "#start-tour"), page.keyboard.type("2")
    assert shown_path(page) == steps[1].path
    page.click("#next")
    assert (shown_path(page), page.input_value("#step")) == (steps[2].path, "3")
    page.clock.install(time=0), page.clock.pause_at(3600)
    page.click("#previous"), page.click("#play")
    assert page.inner_text("#play") == "Pause"
    page.clock.run_for(1000 * len(steps))
    assert (shown_path(page), page.inner_text("#play")) == (steps[-1].path, "Play")


def test_keyboard_alone(explore):
    page = explore()
    for key in ("Shift+Tab", "Shift+Tab", "Shift+Tab", "ArrowDown", "Enter", "x"):
        page.keyboard.press(key)
    assert sorted(listed(page)) == FOUND.words_through(3)
    page.keyboard.press("Escape")
    for _ in range(12):
        if page.evaluate("document.activeElement.id") != "words":
            page.keyboard.press("Tab")
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    second = FOUND[FOUND.sorted()[1]]
    assert shown_path(page) in set(second.paths) - {second.path}


def test_swaps_are_shown(explore):
    page = explore(["ca", "ts"], ["fast"], "--swaps", "1", "--rules", "spellcast")
    assert "swap C to F" in page.inner_text("#caption") and page.inner_text(".swapped span") == "C→F"
    assert page.inner_text("#rules-name") == "Spellcast rules, 1 swap"


def test_a_phone_shows_the_board_and_the_list_together(explore):
    page = explore(**PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    board, words = page.locator("#board").bounding_box(), page.locator("#words li").first.bounding_box()
    assert board["width"] > 180 and board["y"] + board["height"] < words["y"] < 640


def test_a_large_board_on_a_phone(explore):
    page = explore(["catzzzzzzz"] + ["z" * 10] * 9, ["cat"], **PHONE)
    page.click("#words .word")
    size = page.evaluate("getComputedStyle(document.querySelector('[data-step]'), '::after').fontSize")
    assert page.locator("#board").bounding_box()["width"] > 320 and float(size[:-2]) >= 10
    assert page.locator("#trace path[d$='Z']").count() == 2


def test_users_text_stays_text(explore):
    page = explore()
    assert HOSTILE in page.inner_text("#notes") and page.locator("img").count() == 0
