"""The Letter Boxed page, end to end."""

import gzip
import json
import random

import pytest
from pages import (
    SCREENS,
    compose,
    expect,
    faults_of_access,
    fits_and_suits,
    focused,
    has_focus_somewhere,
    keys,
    menu,
    wait_for_address,
)
from samples import BOX, WORDS, serving

import lbfast

LETTERS = list(BOX.upper().replace(" ", ""))
DAY = {"sides": BOX.upper().split(), "dictionary": WORDS, "ourSolution": ["ENCLOSE", "EPIGRAM"]}


@pytest.fixture
def playing(visit, english):
    page = visit(f"{english}box#box={BOX}")
    expect(page.locator("#facts")).to_contain_text("playable")
    return page


@pytest.fixture
def day(visit, english, write):
    page, saved = visit(f"{english}box"), json.dumps(DAY | {"par": 4, "printDate": "2024-11-07"})
    page.set_input_files("#file", write(f"<script>window.gameData = {saved}</script>", "day.html"))
    expect(page.locator("#facts")).to_have_text(
        "7 November 2024 · par 4 · 11 playable words in the puzzle's own list"
    )
    return page


@pytest.mark.parametrize("screen", SCREENS)
def test_a_whole_game_by_keyboard_with_mistakes(visit, english, screen):
    page = visit(f"{english}box", **SCREENS[screen])
    keys(page, "ICO-MRI")
    expect(page.locator("#notes")).to_contain_text("'i' more than once")
    keys(page, "<E-GNS-APL\npilgrimage\n")
    expect(page.locator("#pegs button")).to_have_text(LETTERS)
    expect(page.locator("#pegs .used")).to_have_count(8)
    keys(page, "economies\n")
    expect(page.locator("#notes")).to_have_text("C and O are on the same side.")
    assert (page.input_value("#word"), page.inner_text("#played")) == ("economies", "PILGRIMAGE")
    assert "programs" not in page.content() and page.locator(".growing").count() == 1
    keys(page, "<<<<<<<<nclose\n")
    expect(page.locator("#result")).to_have_text("Solved in 2 words, and no chain is shorter.")
    assert (
        page.locator(".stroke").count() == 15 and fits_and_suits(page, screen) and has_focus_somewhere(page)
    )
    page.go_back(), page.reload()
    expect(page.locator("#played")).to_have_text("PILGRIMAGE")
    assert (page.input_value("#word"), focused(page)) == ("enclose", "word")


def test_a_game_by_clicking(playing):
    def click(letters):
        for letter in letters:
            playing.click(f"#pegs [data-item={letter}]")

    click("pic")
    expect(playing.locator("#notes")).to_have_text("I and C are on the same side.")
    click("lgrimagr"), playing.click("#delete"), click("e"), playing.keyboard.press("Enter")
    click("nclose"), playing.click("#enter")
    expect(playing.locator("#played")).to_have_text("PILGRIMAGE – ENCLOSE")
    playing.click("#undo")
    assert playing.input_value("#word") == "enclose"


def test_an_empty_page_offers_an_example(visit, english):
    page = visit(f"{english}box")
    assert focused(page) == "letters"
    page.click("#example")
    expect(page.locator("#pegs button")).to_have_text(LETTERS)
    assert focused(page) == "word"


def test_a_composing_keyboard_loses_no_letter(visit, english):
    page = visit(f"{english}box")
    compose(page, "i", "ico", "icomr", "icomregns", "icomregnsapl"), keys(page, "\n")
    compose(page, "p", "pil", "pilgrim", "pilgrimage"), keys(page, "\n")
    expect(page.locator("#played")).to_have_text("PILGRIMAGE")


def test_changing_a_letter_keeps_the_words_and_the_days_list(day):
    keys(day, "enclose\n"), menu(day, "#edit"), day.keyboard.press("End"), keys(day, "x")
    expect(day.locator("#notes")).to_contain_text("saved puzzle is kept")
    keys(day, "<\n")
    expect(day.locator("#facts")).to_contain_text("own list")
    keys(day, "elegance\n")
    expect(day.locator("#notes")).to_have_text("ELEGANCE is not in this puzzle's word list.")
    assert day.inner_text("#played") == "ENCLOSE"


def test_a_saved_puzzle_survives_reload_and_another_browser_is_told_that_it_lacks_it(day, visit, write):
    keys(day, "enclose\n"), day.reload(), day.click("#reveal")
    expect(day.locator("#chains li", has_text="official")).to_contain_text("enclose – epigram")
    other = visit(day.url)
    expect(other.locator("#notes")).to_contain_text("own word list is not in this browser")
    other.set_input_files("#file", write(json.dumps(DAY)))
    expect(other.locator("#facts")).to_contain_text("own list")
    assert other.inner_text("#played") == "ENCLOSE"


def test_a_word_that_the_list_lacks_still_finishes(visit, english):
    page = visit(f"{english}box")
    keys(page, "ERA IPF TNC XOM\nCONFORM\nMIXTAPE\n")
    expect(page.locator("#result")).to_contain_text("Solved in 2 words")
    expect(page.locator("#notes")).to_contain_text("lacks MIXTAPE")


def test_words_entered_before_the_server_has_read_the_box_are_played(visit, english):
    page = visit(f"{english}box")
    page.route("**/api/box", lambda route: None)  # which holds them until the route is removed
    keys(page, f"{BOX}\npig\ngrimace\nencl")
    assert not page.text_content("#played")
    page.unroute("**/api/box")
    expect(page.locator("#played")).to_have_text("PIG – GRIMACE")
    assert page.input_value("#word") == "encl"


def test_the_best_chain_can_be_seen_after_a_longer_one(playing):
    keys(playing, "pig\ngrimaces\nsilicon<<<ence\n"), playing.click("#undo"), keys(playing, "<<<<<<lon\n")
    expect(playing.locator("#result")).to_have_text("Solved in 3 words. It can be done in 2.")
    playing.click("#reveal")
    expect(playing.locator("#chains li").first).to_have_text("programs – silence")
    expect(playing.locator("#chains li", has_text="fewest")).to_contain_text(
        " – ".join(lbfast.fewest_letters(BOX))
    )


def test_hints_and_answers_survive_reload_and_back(playing):
    def assert_shown():
        expect(playing.locator("#hints li")).to_have_text(lbfast.hints(BOX)[:2])
        expect(playing.locator("#chains [aria-selected]")).to_contain_text("fewest letters")

    for shown in (1, 2):
        playing.click("#hint"), expect(playing.locator("#hints li")).to_have_count(shown)
    playing.click("#reveal")
    expect(playing.locator("#chains [aria-selected]")).to_be_visible()
    playing.press("#chains", "ArrowDown")
    assert_shown()
    playing.reload(), assert_shown()
    playing.click("text=Word grid"), playing.go_back(), assert_shown()
    playing.fill("#word", "pig"), playing.press("#word", "Enter")
    expect(playing.locator("#summary")).to_contain_text("going on from yours")
    playing.go_back(), playing.go_back(), assert_shown()


def test_a_double_click_refuses_one_word_in_every_tab_and_back_keeps_it(playing):
    playing.click("#reveal")
    with playing.context.expect_page() as opened:
        playing.evaluate("open(location.href)")
    tab = opened.value
    expect(tab.locator("#chains li").first).to_have_text("programs – silence")
    playing.get_by_text("Refuse “programs”").dblclick(delay=150)
    for page in (playing, tab):
        expect(page.locator("#chains li").first).to_have_text("promise – elegance")
        expect(page.locator("#refused button")).to_have_text(["Allow “programs”"])
    assert has_focus_somewhere(playing)
    playing.go_back(), playing.reload()
    expect(playing.locator("#refused button")).to_have_text(["Allow “programs”"])


def test_a_failed_answer_is_marked_and_can_be_retried(playing):
    playing.click("#reveal")
    expect(playing.locator("#chains li").first).to_have_text("programs – silence")
    playing.route("**/api/box", lambda route: route.abort())
    keys(playing, "pilgrimage\n")
    expect(playing.locator("#notes")).to_contain_text("does not answer")
    expect(playing.locator("#told")).to_have_attribute("aria-busy", "true")
    playing.unroute("**/api/box"), playing.click("#retry")
    expect(playing.locator("#told:not([aria-busy]) li").first).to_contain_text("pilgrimage – enclose")


def test_a_list_in_another_script_with_no_ranks(visit, write):
    with serving("--words", write("абвгде\nежзикл\nежзиклм\nлма")) as server:
        page = visit(f"{server.address}box")
        keys(page, "АДИБЕКВЖЛГЗМ\n"), page.click("#reveal"), page.fill("#word", "абвгде"), keys(page, "\n")
        expect(page.locator("#chains li").first).to_contain_text("абвгде – ежзиклм")
        assert "commonest" not in page.inner_text("#summary")


def test_a_file_that_cannot_be_opened_is_shown_on_the_start_screen(visit, english, write):
    page = visit(f"{english}box")
    page.set_input_files("#file", write("a shopping list"))
    expect(page.locator("#notes")).to_contain_text("neither the game's JSON")


def test_an_archive_is_sent_once_and_each_day_keeps_its_words(visit, english, write):
    def open_day(day):
        page.select_option("#days", label=f"{day} January 2027"), page.click("#open-day"), is_at(day)

    def is_at(day):
        expect(page.locator("#facts")).to_contain_text(f"{day} January 2027 · par {day + 2}")
        expect(page.locator("#days")).to_have_value(str(day - 1))

    page, sent = visit(f"{english}box", "2027-01-02T12:00:00Z"), []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    days = [json.dumps(DAY | {"printDate": f"2027-01-0{n}", "par": n + 2}) for n in (1, 2, 3)]
    page.set_input_files("#file", write(gzip.compress("\n".join(days).encode())))
    page.click("#open-day"), is_at(2), page.fill("#word", "enclose"), page.press("#word", "Enter")
    open_day(3), expect(page.locator("#played")).to_be_empty()
    page.go_back(), is_at(2), page.reload(), is_at(2), open_day(1), open_day(2)
    assert page.inner_text("#played") == "ENCLOSE" and sum('"file"' in body for body in sent) == 1


def test_opening_shows_its_work_and_outlasts_a_key(visit, english, write):
    page, held = visit(f"{english}box"), []
    page.route("**/box/open", lambda route: held.append(route))
    page.set_input_files("#file", write(json.dumps(DAY)))
    expect(page.locator("#notes")).to_have_text("Opening…")
    keys(page, "x"), page.unroute("**/box/open")
    expect(page.locator("#facts")).to_contain_text("own list")


def test_a_word_that_the_lists_rule_out_is_never_in_play(playing, write):
    keys(playing, "pilgrimage\nelegance\n"), playing.get_by_text("Refuse “pilgrimage”").click()
    expect(playing.locator("#notes")).to_contain_text("marked PILGRIMAGE as refused")
    playing.go_back()
    expect(playing.locator("#word")).to_have_value("pilgrimage elegance")
    playing.fill("#word", "pilgrimage"), playing.press("#word", "Enter"), playing.click("#refused button")
    expect(playing.locator("#notes")).to_be_empty()
    playing.fill("#word", "pilgrimage elegance"), playing.press("#word", "Enter")
    playing.set_input_files("#file", write(json.dumps(DAY)))
    expect(playing.locator("#notes")).to_have_text("ELEGANCE is not in this puzzle's word list.")
    assert (playing.inner_text("#played"), playing.input_value("#word")) == ("PILGRIMAGE", "elegance")


def test_a_letter_that_the_list_has_folded_away(visit, write):
    with serving("--words", write("ça\nfaçade"), "--fold-accents") as server:
        page = visit(f"{server.address}box#box=içó mre gns apl")
        expect(page.locator("#notes")).to_contain_text("ç")
        page.click("#pegs [data-item=ç]")
        assert page.input_value("#word") == "ç" and "has no C" not in page.inner_text("#notes")


def test_the_day_is_the_same_box_in_any_order_and_no_other(visit, english, write):
    page = visit(f"{english}box#box=lap sng ico rem&played=enclose")
    page.set_input_files("#file", write(json.dumps(DAY)))
    expect(page.locator("#facts")).to_contain_text("own list")
    assert page.inner_text("#played") == "ENCLOSE"
    menu(page, "#edit"), page.fill("#letters", "icom re gns apl")
    expect(page.locator("#notes")).to_contain_text("saved puzzle is kept")


def test_hints_belong_to_their_box(playing):
    playing.click("#hint"), menu(playing, "#edit"), playing.keyboard.press("End"), keys(playing, "<t\n")
    expect(playing.locator("#hint")).to_have_text("Hint")
    playing.reload(), menu(playing, "#edit"), playing.keyboard.press("End"), keys(playing, "<l\n")
    expect(playing.locator("#hints li")).to_have_text(lbfast.hints(BOX)[:1])


def test_nothing_is_given_away_by_accident(playing):
    playing.route("**/api/box", lambda route: route.abort())
    for _ in range(3):
        playing.click("#hint"), expect(playing.locator("#notes")).to_contain_text("does not answer")
    playing.unroute("**/api/box"), playing.click("#hint")
    expect(playing.locator("#hints li")).to_have_count(1)
    playing.dblclick("#hint", delay=150)
    expect(playing.locator("#hints li")).to_have_count(2)
    playing.wait_for_url(lambda url: "hints=2" in url)
    keys(playing, "pilgrimage\nenclose\n\n")
    expect(playing.locator("#result")).to_contain_text("no chain is shorter")
    assert "chains" not in playing.url
    playing.click("#reveal"), menu(playing, "#restart")
    expect(playing.locator("#reveal")).to_have_text("Show answers")


def test_a_hint_that_is_asked_for_again_clears_its_failure_at_once(playing):
    playing.route("**/api/box", lambda route: route.abort())
    playing.click("#hint"), expect(playing.locator("#notes")).to_contain_text("does not answer")
    playing.route("**/api/box", lambda route: None), playing.click("#hint")  # this one is never answered
    assert not playing.inner_text("#notes")


def test_a_word_that_a_hint_names_can_be_refused(playing):
    for count in range(1, 5):
        assert not playing.is_visible("#refusing")
        playing.click("#hint"), expect(playing.locator("#hints li")).to_have_count(count)
    playing.get_by_text("Refuse “programs”").click()
    expect(playing.locator("#hints li").last).to_contain_text("promise")


def test_it_says_what_state_it_is_in(playing):
    keys(playing, "pilgrimage\n"), menu(playing, "#edit"), playing.keyboard.press("End"), keys(playing, "<\n")
    expect(playing.locator("#notes")).to_contain_text("This box has 11 letters")
    keys(playing, "epic\n"), playing.click("#reveal")
    expect(playing.locator("#summary")).to_contain_text("these start over")
    assert playing.inner_text("#played") == "PILGRIMAGE" and "Undo back to it" in playing.inner_text("#notes")


@pytest.mark.parametrize("screen", SCREENS)
def test_access(visit, english, screen):
    page = visit(f"{english}box", **SCREENS[screen])
    assert not faults_of_access(page)
    page.goto(f"{english}box#box={BOX}&played=pig grimaces&word=sn&hints=2&chains=20&chain=1")
    page.wait_for_selector("#chains li"), page.click("#menu summary")
    assert not faults_of_access(page)


def test_random_actions_lose_nothing_typed(playing):
    """The played words and the field, run together, are always just what has been typed and not deleted."""
    rng, typed = random.Random(0), ""
    words = lbfast.playable(BOX, max_rank=20)
    for _ in range(60):
        action = rng.choice(["word", "word", "slip", "enter", "enter", "delete", "click", "edit", "reload"])
        if action in ("word", "slip", "enter", "delete") and playing.is_visible("#word"):
            left = playing.input_value("#word")
            text = {
                "word": rng.choice([word for word in words if word[0] == typed[-1:]] or words),
                "slip": rng.choice("xic"),
                "enter": "\n",
                "delete": "<" * len(left),
            }[action]
            playing.focus("#word"), playing.keyboard.press("End"), keys(playing, text)
            typed = typed.removesuffix(left.replace(" ", "")) if action == "delete" else typed + text.strip()
        elif action == "click" and (
            controls := playing.locator("#hint, #reveal, #undo, #more").filter(visible=True).all()
        ):
            rng.choice(controls).dispatch_event("click")
        elif action == "edit":
            menu(playing, "#edit"), playing.keyboard.press("End"), keys(playing, "<z<l\n")
        elif action == "reload":
            wait_for_address(playing), playing.reload()
        expect(playing.locator("#facts")).to_contain_text("playable")
        kept = playing.text_content("#played") + playing.input_value("#word")
        assert "".join(filter(str.isalpha, kept.lower())) == typed and has_focus_somewhere(playing)
