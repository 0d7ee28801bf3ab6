"""The board explorer, in headless Chromium."""

import os
import shutil

import pytest
from lbfast.views._explorer import explorer_page

from lbfast import grid

HOSTILE = "</script><img/src=x>"
FOUND = grid.solve(
    grid.Board([[*"cat"], [*"sat"], [HOSTILE, ".", "x"]]), ["cat", "sat", "cast", "scat", "tax"]
)


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no Chromium on PATH or in $CHROMIUM")
    pytest.importorskip("scipy")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, write):
    page, trouble = browser.new_page(), []
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))
    page.clock.install()
    page.goto(write(explorer_page(FOUND, FOUND.tour(), "points"), "board.html").as_uri())
    yield page
    page.close()
    assert not trouble


def listed(page):
    return page.locator("#words span:first-child").all_inner_texts()


def shown_path(page):
    steps = page.locator(".tile").evaluate_all("tiles => tiles.map(tile => Number(tile.dataset.step ?? 0))")
    return tuple(steps.index(step) for step in range(1, max(steps) + 1))


def test_totals_and_orders(page):
    assert page.inner_text("#totals") == f"4 words, {FOUND.total} points"
    for order in (
        "points",
        "alphabet",
        "length",
        "distance",
        "points_per_letter",
        "points_per_distance",
        "tour",
    ):
        page.select_option("#order", order)
        assert listed(page) == FOUND.sorted(order)
    page.check("#reverse")
    assert listed(page) == FOUND.sorted("tour", reverse=True)


def test_a_word_shows_its_best_path_then_the_others(page):
    page.get_by_text("cat", exact=True).click()
    seen = []
    for _ in FOUND["cat"].paths:
        seen.append(shown_path(page))
        page.click("#next-path")
    assert shown_path(page) == seen[0] == FOUND["cat"].path and tuple(sorted(seen)) == FOUND["cat"].paths


def test_a_tile_filters_the_list(page):
    page.locator(".tile").nth(3).click()
    assert sorted(listed(page)) == FOUND.words_through(3)
    page.click("#clear")
    assert len(listed(page)) == len(FOUND)


def test_the_tour_steps_and_plays(page):
    steps = FOUND.tour().steps
    for step in steps:
        page.click("#next-step")
        assert shown_path(page) == step.path
    page.click("#play")
    assert page.inner_text("#play") == "Pause"
    page.clock.run_for(1000 * len(steps))
    assert (shown_path(page), page.inner_text("#play")) == (steps[-1].path, "Play tour")


def test_keyboard_alone(page):
    for key in ("Tab", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert sorted(listed(page)) == FOUND.words_through(3)
    page.keyboard.press("Escape")
    for _ in range(6):
        page.keyboard.press("Tab")
    for key in ("ArrowDown", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    second = FOUND[FOUND.sorted()[1]]
    assert shown_path(page) in set(second.paths) - {second.path}


def test_a_phone_shows_the_board_and_the_list_together(page):
    page.set_viewport_size({"width": 360, "height": 680})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    board, words = page.locator("#board").bounding_box(), page.locator("#words li").first.bounding_box()
    assert board["width"] > 180 and board["y"] + board["height"] < words["y"] < 640


def test_users_text_stays_text(page):
    assert HOSTILE in page.inner_text("#ignored") and page.locator("img").count() == 0
