"""What every table shares: the way in, the action bar, errors, sound, touch and a socket that slept."""

import pytest
from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button, heading
from tests.browser.test_layout import HIDDEN, assert_in_view

DUEL = {"red": {"craft": {"TF": "a1"}, "hand": ["move 1", "attack 1"]}, "blue": {"craft": {"TF": "a2"}}}
COUNT_TONES = """() => {
  const start = AudioScheduledSourceNode.prototype.start;
  window.tones = 0;
  AudioScheduledSourceNode.prototype.start = function (when) { tones++; start.call(this, when); };
}"""


def duel(server):
    return server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": DUEL})


def test_a_stranger_picks_a_level_and_a_ready_list_and_is_playing(server, visit):
    page = visit(server.url, phone=True)
    page.get_by_role("article", name="Vs. System").get_by_role("button", name="Play a bot").tap()
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    page.get_by_role("radio", name="Doom control").tap()
    button(page, "Play").tap()
    shell.my_move(page)
    report = page.request.get(
        f"{server.url}api/tables/{page.url.rpartition('/')[2]}", headers={"Authorization": "Bearer me"}
    ).json()
    assert not report["mustering"]
    assert report["players"]["blue"]["name"] == "random"


def test_a_draft_takes_the_big_button_and_passing_gives_way_until_it_is_cancelled(server, visit):
    position = DUEL | {"red": {"craft": {"TP": "a1"}, "hand": ["move 1"]}}
    table = server.open("battlechess", {"red": "me", "blue": "invite"}, options={"position": position})
    page = visit(table.link, phone=True)
    page.set_viewport_size({"width": 360, "height": 640})
    button(page, "move 1").tap()
    expect(page.locator('[data-square="a2"]')).to_have_attribute("tabindex", "0")
    page.locator('[data-square="a2"]').tap()
    expect(page.locator(".prompt .buttons button")).to_have_text(["Cancel", "Ram TF"])
    assert_in_view(page)
    page.evaluate("document.querySelector('.prompt').style.translate = '0 50px'")
    assert "Ram TF" in "".join(page.evaluate(HIDDEN, ".lit")), "the check itself must see a hidden button"
    page.keyboard.press("Escape")
    expect(button(page, "Ram TF")).to_have_count(0)


def test_a_button_works_while_its_preview_is_on_its_way(server, visit):
    units = {"A1": {"kind": "Recce", "at": [12, 2]}, "D1": {"kind": "Merc", "at": [12, 20]}}
    options = {"position": {"phase": "maneuver", "units": units}}
    page, held = (
        visit(server.open("bpre", {"assaulter": "me", "defender": "invite"}, options=options).link),
        [],
    )
    unit = page.locator('[data-part="unit"][data-name="A1"] .base')
    unit.click()
    page.route("**/preview", lambda route: held.append(route))
    box = unit.bounding_box()
    page.mouse.click(box["x"] + 70, box["y"])
    button(page, "Move").click()
    page.unroute("**/preview")
    expect(shell.log(page)).to_contain_text("moves")


def test_a_cleared_number_is_explained_and_keeps_the_seats(server, visit):
    page = visit(server.url)
    page.get_by_role("article", name="Battlechess").get_by_role("button", name="New table").click()
    expect(button(page, "Open the table")).to_be_enabled()
    for typed in ("", "-1"):
        page.get_by_label("Draw after").fill(typed)
        expect(page.get_by_role("alert")).to_have_text("“Draw after” needs a whole number from 0 up to 1000.")
    expect(page.locator(".seats select")).to_have_count(2)
    page.get_by_label("Draw after").fill("10")
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(button(page, "Open the table")).to_be_enabled()


def test_word_that_the_host_is_away_goes_when_it_is_back(server, visit):
    page = visit(duel(server).link)
    page.route("**/orders", lambda route: route.abort(), times=1)
    button(page, "Pass").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("sign", ["the tab returns", "the clock jumps", "an order gets no report"])
def test_a_socket_that_died_in_silence_is_replaced(server, visit, sign):
    table, page = duel(server), visit("about:blank", clock=True)
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
          constructor(...given) { super(...given); window.socket = this; }
        }"""
    )
    page.goto(table.link)
    shell.my_move(page)
    page.evaluate("socket.onmessage = null")
    if sign == "an order gets no report":
        button(page, "Pass").click()
    else:
        table.order("red", "pass").raise_for_status()
    if sign == "the tab returns":
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    elif sign == "the clock jumps":
        page.clock.fast_forward("10:00")
    expect(button(page, "End turn")).to_be_visible()


def test_the_end_of_a_game_is_heard_unless_muted_and_muting_is_remembered(server, visit):
    page = visit(server.url)
    for muted in (False, True):
        table = duel(server)
        page.goto(table.link)
        shell.my_move(page)
        page.reload()
        expect(button(page, "Mute")).to_have_attribute("aria-pressed", str(muted).lower())
        page.evaluate(COUNT_TONES)
        button(page, "Resign").click()
        button(page, "Yes, resign").click()
        expect(heading(page)).to_contain_text("Game over")
        assert bool(page.evaluate("tones")) != muted
        button(page, "Mute").click()


def test_a_pinch_zooms_the_map_and_gives_no_order(server, visit):
    options = {
        "position": {"units": {"A1": {"kind": "Recce", "at": [3, 3]}, "D1": {"kind": "Merc", "at": [12, 20]}}}
    }
    table = server.open("bpre", {"assaulter": "me", "defender": "invite"}, options=options)
    page, ticket = visit(table.link, phone=True), table.read()["ticket"]
    board = page.get_by_role("application")
    box, before = board.bounding_box(), float(board.get_attribute("viewBox").split()[2])
    x, y, fingers = (
        box["x"] + box["width"] / 2,
        box["y"] + box["height"] / 2,
        page.context.new_cdp_session(page),
    )
    for kind, reach in ("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0):
        points = [{"x": x + side * reach, "y": y, "id": side + 1} for side in (-1, 1) if reach]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_timeout(200)
    assert float(board.get_attribute("viewBox").split()[2]) < before / 2
    assert (page.evaluate("visualViewport.scale"), table.read()["ticket"]) == (1, ticket)
