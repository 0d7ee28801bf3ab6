"""A published site, served as plain files from a folder below the root, with the clock set."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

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

    def translate_path(self, path):
        """As several hosts do, it serves a folder's page at /folder, with no redirect."""
        return super().translate_path(path) + "/index.html" * path.endswith("/daily")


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
    expect(page.locator("#facts:visible")).to_contain_text(date)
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
    keys(page, "enclose\n\n\n")
    expect(page.locator("#result")).to_have_text("Solved in 2 words")
    shared = "Letter Boxed · January 3, 2027\n🟩🟩⬜⬜\nSolved in 2 words · Par: 4 words · 2 hints"
    shared += f"\n{page.url}#2027-01-03"
    assert page.inner_text("#shared") == shared and "EPIGRAM" not in page.inner_text("body")
    press("#share")
    expect(page.locator("#sharing")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == shared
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
        f"{address}days.json",
        f"{address}days/2027-01-03.json",
    ]
    page = ready(visit(f"{address}index.html#2027-01-05", "2027-01-04T12:00:00Z"))
    expect(page.locator("#notes")).to_contain_text("comes tomorrow")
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
    publish("--replace-past", day={"sides": ["era", "ipf", "tnc", "xom"]}), page.goto(address)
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


def test_a_wrong_first_letter_is_refused_for_that_on_any_keyboard(visit, publish):
    page = ready(visit(publish(), NOON, **PHONE))
    page.tap("#word"), keys(page, "pilgrimage\n")
    for type_it in (lambda: keys(page, "nclose"), lambda: compose(page, "n", "ncl", "nclose")):
        page.fill("#word", ""), type_it(), keys(page, "\n")
        assert (page.input_value("#word"), page.inner_text("#notes")) == (
            "nclose",
            "The next word must start with E.",
        )


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("place", ["#pegs button >> nth={}", ".dot >> nth={}"])
def test_dragging_through_letters_or_dots_spells_a_word(visit, publish, place):
    page = ready(visit(publish(), NOON, **PHONE))
    touch = partial(page.context.new_cdp_session(page).send, "Input.dispatchTouchEvent")
    for word in ("pilgrimage", "enclose"):
        stops = [centre(page, place.format(BOX.replace(" ", "").index(letter))) for letter in word]
        touch({"type": "touchStart", "touchPoints": [dict(zip("xy", stops[0]))]})
        for (x, y), (to_x, to_y) in pairwise(stops):
            for along in (0.25, 0.5, 0.75, 1, 1):
                point = {"x": x + (to_x - x) * along, "y": y + (to_y - y) * along}
                touch({"type": "touchMove", "touchPoints": [point]})
        touch({"type": "touchEnd", "touchPoints": []})
        expect(page.locator("#word")).to_have_value(word), page.click("#enter")
    expect(page.locator("#result")).to_have_text("Solved in 2 words")


def test_no_quick_tap_is_swallowed(visit, publish):
    page = ready(visit(publish(), NOON, **PHONE))
    letters = [f"#pegs [data-item={letter}]" for letter in "pilgrimagels"]
    taps = [centre(page, one) for one in (*letters, "#delete", "#delete", "#enter")]
    for tap in taps:
        page.touchscreen.tap(*tap)
    expect(page.locator("#progress")).to_contain_text("1 word PILGRIMAGE")
    page.touchscreen.tap(*centre(page, "#restart"))
    expect(page.locator("#played")).to_be_empty()


@pytest.mark.parametrize("size", [(390, 720), (844, 340), (1280, 720)])
def test_the_game_is_in_sight_and_nothing_jumps(visit, publish, size):
    page = ready(visit(publish(), NOON, viewport=dict(zip(("width", "height"), size))))
    parts = [page.locator(name) for name in ("#frame", "#word", "#enter", "#restart")]
    frame, *others = before = [part.bounding_box() for part in parts]
    keys(page, "pilgrimage\nex"), page.click("#hint")
    assert [part.bounding_box() for part in parts] == before
    for name in ("#frame", "#played", "#count", "#word", "#hints"):
        expect(page.locator(name)).to_be_in_viewport(ratio=0.99)
    word, played = others[0], page.locator("#played").bounding_box()
    assert word["x"] >= frame["x"] + frame["width"] if size[1] < 400 else played["y"] < word["y"] < frame["y"]


def test_a_win_is_cheered_unless_motion_is_reduced(visit, publish):
    def pieces(chain, **options):
        page = ready(visit(address, NOON, **options))
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
        keys(page, chain + "\n"), expect(page.locator("#result")).to_be_visible()
        return page.locator(".confetti").count()

    address = publish(day=DAY | {"dictionary": [*WORDS, "pig", "grimaces", "silicon", "silon"]})
    assert pieces("enclose epigram") > pieces("pig grimaces silon") > 0
    assert pieces("enclose epigram", reduced_motion="reduce") == 0


def test_a_replay_keeps_the_best_result_and_the_answer_still_takes_two_presses(visit, publish):
    page = ready(visit(publish(), NOON))
    keys(page, "enclose epigram\n")
    best = page.inner_text("#shared")
    for _ in range(2):
        page.click("#restart"), page.click("#reveal")
        assert (
            not page.is_visible("#told") and page.inner_text("#shared") == best and page.is_visible("#share")
        )
        page.click("#confirm"), keys(page, "enclose epigram\n"), page.reload()
        assert ready(page).inner_text("#shared") == best


def test_enter_after_a_hint_plays_the_word_and_storage_is_asked_to_persist(visit, publish):
    page = ready(visit(publish(), NOON))
    page.evaluate("() => { navigator.storage.persist = async () => (window.asked = true) }")
    keys(page, "pilgrimage"), page.click("#hint"), keys(page, "\n")
    assert (page.inner_text("#played"), page.inner_text("#hints").strip()) == ("PILGRIMAGE", "")
    assert page.evaluate("window.asked")


def test_no_hint_spells_out_a_word(visit, publish):
    day = {
        "sides": BOX.split(),
        "dictionary": ["pig", "grimaces", "silon"],
        "ourSolution": ["pig", "grimaces", "silon"],
    }
    page = ready(visit(publish(day=day), NOON))
    for _ in range(6):
        page.press("#hint", "Enter")
    expect(page.locator("#hints li")).to_have_text(["PG", "GRIMS", "SIL"])


def test_an_open_page_learns_of_new_days(visit, publish):
    def come_back(now):
        page.clock.set_fixed_time(now), page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    address = publish("--until", "2027-01-02", days=(1, 2, 3, 4))
    page = ready(visit(address, NOON), "Jan 2")
    expect(page.locator("#notes")).to_contain_text("not out yet")
    publish("--until", "2027-01-03", days=(1, 2, 3, 4)), come_back(NOON), ready(page)
    page.goto(f"{address}#2027-01-03"), page.reload(), ready(page), keys(page, "enclose epigram\n")
    expect(page.locator("#next")).to_contain_text("January 4")
    assert not page.is_visible("#today")
    publish(days=(1, 2, 3, 4)), come_back("2027-01-06T12:00:00Z")
    expect(page.locator("#today")).to_be_visible(), expect(page.locator("#next")).to_be_hidden()
    page.click("#today"), ready(page, "Jan 4")
    expect(page.locator("#notes")).to_contain_text("series has ended")


def test_a_folder_with_no_closing_slash_is_the_same_site(visit, publish):
    page = ready(visit(address := publish(), NOON))
    keys(page, "enclose epigram\n"), page.goto(address.rstrip("/"))
    assert ready(page).inner_text("#shared").endswith(f"{address}#2027-01-03") and not page.url.endswith("/")
    page.click("#open-rules")
    assert "three letters" in page.inner_text("#rules")


def test_a_day_that_hangs_can_be_tried_again(visit, publish):
    page, held = ready(visit(publish(), NOON)), []
    page.route("**/days/*", lambda route: held.append(route), times=1), page.reload()
    page.click("#retry"), ready(page)
    assert held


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
        letter.isascii() and letter.islower()
        for letter in said.replace(title, "").replace("<i>", "").replace(page.url, "")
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
        find("#word").send_keys("enclose", webdriver.Keys.ENTER)
        assert "Solved in 2 words · Par: 4 words · 1 hint" in wait(lambda _: find("#shared").text)
        find("#share").click(), wait(lambda _: "Copied" in find("#sharing").text)
        shared = find("#shared").text
        browser.refresh(), wait(lambda _: find("#shared").text == shared), find("#restart").click()
        find("#word").send_keys(webdriver.Keys.CONTROL, "v")
        assert find("#word").get_attribute("value").split() == shared.split() and address in shared
