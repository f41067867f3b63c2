"""One screen shows a player nothing of the other seat's, and nothing invented passes for a real secret."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button, double_tap, heading

BOTH = {"red": "me", "blue": "me"}
DUEL = {
    "phase": "fire",
    "red": {"craft": {"MB": "d1", "TP": "h1"}, "hand": ["attack 4", "move 2"]},
    "blue": {"craft": {"TF": "d4", "TP": "h8"}, "hand": ["defense"]},
}
LEAVE_THE_TAB = """() => {
  Object.defineProperty(document, "hidden", {value: true, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
}"""


def one_screen(server, visit, **options):
    page = visit(server.open("battlechess", BOTH, options={"position": DUEL}).link, **options)
    button(page, "I am Red").click()
    expect(button(page, "move 2")).to_be_visible()
    return page


def assert_curtain(page, seat):
    expect(heading(page)).to_have_text(f"Hand the screen to {seat}")
    expect(page.locator(".bc-card, .ghost")).to_have_count(0)


def label_on(target, part):
    return target.evaluate("(element, part) => getComputedStyle(element, part).content", part)


def stored(page):
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])")


@pytest.mark.parametrize("game", ["vs", "attacktix", "bpre"])
def test_the_second_player_on_one_screen_finds_nothing_of_the_firsts_list(server, visit, game):
    seats = server.http.post("terms", json={"game": game}).json()["seats"]
    page = visit(server.open(game, dict.fromkeys(seats, "me")).link)
    button(page, re.compile("^I am")).click()
    text = shell.type_list(page, page.get_by_label("As text").input_value() + "\n# my ambush")
    button(page, "Hide my secrets").click()
    expect(text).to_be_hidden()
    button(page, re.compile("^I am")).click()
    expect(text).to_have_value(re.compile("ambush"))
    button(page, re.compile("^Hand in")).click()
    button(page, f"I am {seats[1].capitalize()}").click()
    expect(button(page, re.compile("^Hand in"))).to_be_enabled()
    assert "ambush" not in text.input_value() + page.content() + stored(page)
    assert page.request.get(f"{server.url}api/library").json()["items"] == []


def test_lists_and_cards_are_remembered_only_where_a_player_has_the_screen_alone(server, visit):
    def search(name):
        page.get_by_role("tab", name="Cards").click()
        expect(page.locator(".lb-tile").first).to_be_visible()
        page.get_by_role("searchbox").fill(name)
        return page.locator(".lb-tile")

    page = visit(server.open("vs", {"red": "me", "blue": "invite"}).link)
    shell.type_list(page, "60 Mole, Army")
    page.get_by_label("Deck name").fill("Moles")
    cards = b"Name,Version,Type,Cost,ATK,DEF\nMole,Army,Character,1,1,2\n"
    page.get_by_label("Import my card list").set_input_files(
        {"name": "cards.csv", "mimeType": "text/csv", "buffer": cards}
    )
    expect(page.get_by_text("They are kept in your library")).to_be_visible()
    expect(page.locator(".saved")).to_have_text("Saved")
    page.goto(server.open("vs", BOTH).link)
    button(page, "I am Red").click()
    expect(search("Mole")).to_have_count(0)
    assert (
        "Mole" not in page.locator(".list-choices").inner_text() + page.get_by_label("As text").input_value()
    )
    page.goto(server.open("vs", {"red": "me", "blue": "invite"}).link)
    expect(page.get_by_label("As text")).to_have_value(re.compile("Mole"))
    expect(search("Mole")).to_have_count(1)


@pytest.mark.parametrize("phone", [False, True])
def test_no_tapping_on_end_turn_lifts_the_curtain(server, visit, phone):
    page = one_screen(server, visit, phone=phone, clock=True)
    x, y = double_tap(button(page, "End turn"))
    assert_curtain(page, "Blue")
    expect(button(page, "I am Blue")).to_be_enabled()
    page.mouse.click(x, y)
    page.keyboard.press("Enter")
    assert_curtain(page, "Blue")
    button(page, "I am Blue").click()
    expect(button(page, "defense").first).to_be_visible()


def test_a_control_a_reload_and_leaving_the_tab_each_lower_the_curtain(server, visit):
    page = one_screen(server, visit, phone=True)
    for lower in (button(page, "Hide my secrets").tap, page.reload, lambda: page.evaluate(LEAVE_THE_TAB)):
        lower()
        assert_curtain(page, "Red")
        button(page, "I am Red").tap()
        expect(button(page, "move 2")).to_be_visible()


def test_a_second_tab_and_a_replay_fall_behind_the_curtain_too(server, visit):
    page = one_screen(server, visit)
    button(page, "Replay").click()
    expect(page.get_by_role("slider")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    assert_curtain(other, "Red")
    button(other, "I am Red").click()
    button(other, "End turn").click()
    assert_curtain(page, "Blue")
    button(page, "Replay").click()
    page.get_by_role("slider").fill("0")
    expect(page.locator(".bc-card, .ghost")).to_have_count(0)


def test_forward_after_what_if_leads_to_the_curtain(server, visit):
    page = one_screen(server, visit)
    button(page, "What if").click()
    expect(page.get_by_text("Step 0 of 0")).to_be_visible()
    expect(button(page, "move 2")).to_be_visible()
    page.evaluate(LEAVE_THE_TAB)
    expect(page.locator(".bc-card, .ghost")).to_have_count(0)
    button(page, "I am Red").click()
    button(page, "End turn").click()
    expect(page.get_by_text("Step 1 of 1")).to_be_visible()
    address = page.url
    page.go_back()
    button(page, "I am Red").click()
    button(page, "End turn").click()
    assert_curtain(page, "Blue")
    for again in (page.go_forward, lambda: page.goto(address)):
        again()
        page.wait_for_url(re.compile("#/table/"))
        assert_curtain(page, "Blue")


def test_what_if_marks_invented_secrets_in_a_link_a_file_and_an_edited_position(server, visit):
    page = visit(server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": DUEL}).link)
    button(page, "What if").click()
    expect(page.get_by_role("note")).to_contain_text("Blue's secrets here are made up")
    assert label_on(page.locator(".bc-hand"), "::before") == "none"
    button(page, "End turn").click()
    expect(heading(page)).to_have_text("Your move, Blue")
    button(page, "Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("the real secrets of Red")

    friend = visit(page.get_by_label("This position and its steps").input_value(), phone=True)
    expect(friend.get_by_role("note")).to_be_in_viewport(ratio=1)
    assert "made up" in label_on(friend.locator(".bc-hand"), "::before")
    assert "made up" in label_on(button(friend, re.compile("Blue TP")), "::before")
    assert label_on(button(friend, re.compile("Red TP")), "::before") == "none"
    button(shell.menu(friend), "Edit position").click()
    button(friend, "Edit anyway").click()
    friend.get_by_label("Add a card").first.select_option("attack 3")
    expect(button(friend, "attack 3 ✕").first).to_be_visible()
    with friend.expect_download() as download:
        button(shell.menu(friend), "Download").click()

    page.goto(f"{server.url}#/desk/battlechess")
    expect(button(page, "Clear all")).to_be_visible()
    expect(page.get_by_role("note")).to_have_count(0)
    page.get_by_label("Open…").set_input_files(download.value.path())
    expect(page.get_by_role("note")).to_contain_text("Blue's secrets here are made up")


def test_an_invite_to_a_custom_position_shows_it_from_that_seat_and_says_what_its_maker_knows(server, visit):
    maker = server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": DUEL})
    page = visit(maker.invites["blue"], phone=True)
    position = page.get_by_role("region", name="The position")
    expect(position).to_contain_text("Its maker knows every secret that they wrote into it")
    expect(position).not_to_contain_text("chance")
    expect(button(position, "h8, Blue TP")).to_be_visible()
    expect(button(position, "h1")).to_be_visible()
    expect(position.locator(".bc-card")).to_have_text(["Defense"])
    assert shell.fits_the_screen(page)
    button(page, "Accept and take this seat").click()
    expect(heading(page)).to_have_text("Waiting for Red")
