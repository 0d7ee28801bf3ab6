"""A published site, served as plain files from a folder below the root, with the clock set."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from pages import PHONE, SCREENS, compose, expect, faults_of_access, fits_and_suits, keys
from samples import BOX, WORDS

DAY = {"sides": BOX.upper().split(), "dictionary": WORDS, "ourSolution": ["ENCLOSE", "EPIGRAM"], "par": 4}
NOON = "2027-01-03T12:00:00Z"


class Files(SimpleHTTPRequestHandler):
    def send_header(self, keyword, value):
        """It gives no date, so nothing is cached. A test may publish twice within one second."""
        if keyword != "Last-Modified":
            super().send_header(keyword, value)


@pytest.fixture
def publish(cli, write, tmp_path):
    """Publish days of January 2027 in a folder of a plain file server, and return its address."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()

    def publish(*options, folder="games/daily", days=(1, 2, 3, 5), day=DAY, year=2027):
        archive = write(json.dumps([day | {"printDate": f"{year}-01-{nth:02}"} for nth in days]))
        assert cli("publish", archive, folder, *options)[0] == 0
        return f"http://127.0.0.1:{server.server_port}/{folder}/"

    yield publish
    server.shutdown(), server.server_close()


def ready(page, date="Jan 3"):
    expect(page.locator("#facts")).to_contain_text(date)
    return page


@pytest.mark.parametrize("screen", SCREENS)
def test_a_whole_game(visit, publish, screen):
    page = ready(visit(publish(), NOON, **SCREENS[screen], permissions=["clipboard-read", "clipboard-write"]))
    assert page.inner_text("#facts") == "Jan 3, 2027 · Par: 4 words" and not faults_of_access(page)
    press = page.tap if "phone" in screen else page.click
    for letter in "pic":
        press(f"#pegs [data-item={letter}]")
    expect(page.locator("#notes")).to_have_text("I and C are on the same side.")
    keys(page, "ls\n")
    expect(page.locator("#notes")).to_have_text("PILS is not in this puzzle's word list.")
    press("#delete"), keys(page, "grimage"), press("#enter"), page.dblclick("#hint")
    expect(page.locator("#hints li")).to_have_text(["", ""])
    page.press("#hint", "Enter")
    expect(page.locator("#hints li")).to_have_text(["EE", "E"])
    assert not faults_of_access(page)
    keys(page, "nclose\n\n\n")
    expect(page.locator("#result")).to_have_text("Solved in 2 words")
    shared = "Letter Boxed · January 3, 2027\n🟩🟩⬜⬜\nSolved in 2 words · Par: 4 words · 2 hints"
    assert page.inner_text("#shared") == shared and "EPIGRAM" not in page.inner_text("body")
    press("#share")
    expect(page.locator("#sharing")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{shared}\n{page.url}#2027-01-03"
    assert fits_and_suits(page, screen) and not faults_of_access(page)
    press("#open-archive")
    assert page.get_attribute("#months .solved", "href") == "#2027-01-03" and not faults_of_access(page)


def test_it_opens_on_the_players_own_day_and_loads_only_that(visit, publish):
    address, late = publish(), "2027-01-02T23:30:00Z"
    ready(visit(address, late, timezone_id="America/Los_Angeles"), "Jan 2")
    page = ready(visit(address, late, timezone_id="Asia/Tokyo"))
    asked = []
    page.on("request", lambda request: asked.append(request.url)), page.reload(), ready(page)
    assert [url for url in asked if not url.startswith("data:")] == [
        address,
        f"{address}days/2027-01-03.json",
    ]
    page = ready(visit(f"{address}index.html#2027-01-05", "2027-01-04T12:00:00Z"))
    expect(page.locator("#notes")).to_contain_text("no puzzle to play")
    page.click("#open-archive")
    expect(page.locator("#months a")).to_have_text(["1", "2", "3"])
    page.click("#months a >> nth=0"), ready(page, "Jan 1"), page.go_back(), ready(page)
    expect(visit(address, "2026-12-25T12:00:00Z").locator("#notes")).to_contain_text(
        "comes on January 1, 2027"
    )


def test_progress_outlasts_publishing_and_keeps_to_its_site_and_its_box(visit, publish):
    page = ready(visit(address := publish(), NOON))
    keys(page, "pilgrimage\nenc"), publish(days=(3, 4)), page.goto(f"{address}index.html"), ready(page)
    assert (page.inner_text("#played"), page.input_value("#word")) == ("PILGRIMAGE", "enc")
    page.goto(publish(folder="games/other"))
    assert not ready(page).is_visible("#played")
    publish(day={"sides": ["era", "ipf", "tnc", "xom"]}), page.goto(address)
    assert not ready(page).is_visible("#played")


def test_version_1_of_the_stored_progress(visit, publish):
    page = ready(visit(publish(), NOON))
    kept = {"played": ["enclose"], "word": "ep", "hints": 1, "sawAnswer": False}
    kept["result"] = {"words": 3, "hints": 0, "sawAnswer": False}
    key = "lbfast.site.1 /games/daily/ 2027-01-03 alp cio emr gns"
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(kept)]), page.reload()
    assert (ready(page).inner_text("#played"), page.input_value("#word")) == ("ENCLOSE", "ep")
    page.click("#open-archive")
    assert page.locator("#months .solved").count() == 1 and page.locator("#hints li").count() == 2
    page.evaluate("key => localStorage.setItem(key, '{\"played\": 7}')", key), page.reload()
    assert not ready(page).is_visible("#played")


def test_the_answer_takes_two_presses_and_the_result_tells_of_it(visit, publish):
    page = ready(visit(publish(), NOON))
    page.dblclick("#reveal"), page.click("text=Keep playing")
    assert not page.is_visible("#told")
    page.click("#reveal"), page.click("#confirm")
    expect(page.locator("#hints li")).to_have_text(["ENCLOSE", "EPIGRAM"])
    keys(page, "enclose epigram\n")
    expect(page.locator("#shared")).to_contain_text("After seeing the answer")
    page.click("#restart")
    assert not page.is_visible("#told") and not page.is_visible("#played")


def test_a_composing_keyboard_gets_the_linking_letter(visit, publish):
    page = ready(visit(publish(), NOON, **PHONE))
    page.tap("#word"), keys(page, "pilgrimage\n"), compose(page, "n", "ncl", "nclose"), keys(page, "\n")
    expect(page.locator("#played")).to_have_text("PILGRIMAGE – ENCLOSE")


def test_a_day_that_fails_to_load_and_storage_that_fails(visit, publish):
    page = ready(visit(publish(), NOON))
    page.route("**/days/*", lambda route: route.fulfill(status=404, body="no")), page.reload()
    expect(page.locator("#notes")).to_contain_text("could not be loaded")
    page.unroute("**/days/*"), page.click("#retry"), ready(page)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    keys(page, "pilgrimage\n")
    assert page.inner_text("#played") == "PILGRIMAGE" and "not saving" in page.inner_text("#notes")


def test_all_wording_is_replaced_and_stays_text(visit, publish, tmp_path):
    publish()
    file, title = tmp_path / "games/daily/wording.json", "</title><b>&amp; /* insert setup */"
    wording = dict.fromkeys(json.loads(file.read_text("utf-8")), "<i>نص")
    wording |= {"language": "ar", "direction": "rtl", "solved": {"two": "كلمتان", "other": "{count}"}}
    file.write_text(json.dumps(wording, ensure_ascii=False), "utf-16")
    shutil.move(file, "arabic.json")
    page = ready(visit(publish("--wording", "arabic.json", "--title", title), NOON), "<i>")
    page.click("#hint"), keys(page, "pilgrimage enclose\n"), page.click("#open-archive")
    assert (page.title(), page.inner_text("h1"), page.inner_text("#result")) == (title, title, "كلمتان")
    assert page.locator("html[lang=ar][dir=rtl]").count() == 1 and not page.locator("i, b").count()
    said = page.evaluate(
        "[...document.querySelectorAll('header, main, dialog')].map(e => e.textContent).join()"
    )
    assert not any(
        letter.isascii() and letter.islower() for letter in said.replace(title, "").replace("<i>", "")
    )


@pytest.mark.browser
def test_a_whole_game_in_firefox(publish):
    firefox, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (firefox and driver):
        pytest.skip("no Firefox or geckodriver on PATH")
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("--headless")
    address = publish(days=[1], day=DAY, folder="past", year=2024)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        find, wait = partial(browser.find_element, "css selector"), WebDriverWait(browser, 30).until
        browser.get(address), wait(lambda _: find("#facts").text)
        for letter in "pilgrimage":
            find(f"#pegs [data-item={letter}]").click()
        find("#enter").click(), find("#hint").click(), browser.refresh(), wait(lambda _: find("#played").text)
        find("#word").send_keys("nclose", webdriver.Keys.ENTER)
        assert "Solved in 2 words · Par: 4 words · 1 hint" in wait(lambda _: find("#shared").text)
