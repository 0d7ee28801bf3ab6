"""What the tests of the pages share. They run in headless Chromium."""

from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 390, "height": 680}, "has_touch": True, "is_mobile": True}
SCREENS = {"desktop-light": {"color_scheme": "light"}, "phone-dark": {"color_scheme": "dark", **PHONE}}


def keys(page, text):
    """Type key by key, where < is Backspace."""
    for key in text:
        page.keyboard.press("Backspace") if key == "<" else page.keyboard.type(key)


def compose(page, *drafts):
    """Type as an Android keyboard does: rewrite a draft several times, and then commit the last."""
    session = page.context.new_cdp_session(page)
    for draft in drafts:
        session.send("Input.imeSetComposition", {"text": draft, "selectionStart": 99, "selectionEnd": 99})
    session.send("Input.insertText", {"text": drafts[-1]})


def menu(page, control):
    page.click("#menu summary")
    page.click(control)


def wait_for_address(page):
    """A page may write its address 250 ms late. Its timers run in order, so this one comes after that."""
    page.evaluate("new Promise(go => setTimeout(go, 300))")


def focused(page):
    """The id of what has the focus, if that can be seen."""
    return page.evaluate("document.activeElement.checkVisibility() && document.activeElement.id")


def has_focus_somewhere(page):
    return page.evaluate(
        "document.activeElement !== document.body && document.activeElement.checkVisibility()"
    )


def fits_and_suits(page, screen):
    is_dark = int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]) < 128
    fits = page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    return fits and is_dark == ("dark" in screen) and not page.locator(":disabled").count()


def shown_path(page):
    steps = page.locator("#board button").evaluate_all(
        "all => all.map(tile => Number(tile.dataset.step ?? 0))"
    )
    return tuple(steps.index(step) for step in range(1, max(steps) + 1))


def faults_of_access(page):
    """What axe-core finds, and every control that is too small for a finger."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run npm ci")
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run().then(({violations}) => violations)")
    small = page.locator(
        "button, a, summary, select, textarea, label, input:not([type=checkbox]), [role=option]"
    )
    too_small = """all => all.filter(one => one.checkVisibility() && !one.closest('#board'))
        .filter(one => Math.min(one.offsetWidth, one.offsetHeight) < 44).map(one => one.outerHTML)"""
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in found] + small.evaluate_all(too_small)
