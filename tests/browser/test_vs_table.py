"""Dragging, trays and what is done by hand, each in a position made for it."""

import re

from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button
from tests.browser.test_accessibility import assert_accessible
from tests.browser.test_vs import card, press

OX = "Ox | character | cost 1 | 5/5 | no text"
MOLE = "Mole | character | cost 1 | 4/4 | text Mole gets +1 DEF. | text Burrow twice."


def open_table(server, visit, step, red, blue=None, phone=False):
    """Blue passes whenever it is asked, by `resolve`."""
    position = {"step": step, "red": {"resources": ["Wren"], **red}, "blue": blue or {}}
    table = server.open("vs", {"red": "me", "blue": "invite"}, options={"position": position})
    page, friend = visit(table.link, phone=phone), table.friend("blue")

    def resolve():
        shell.settle(page)
        if friend.read()["decision"]:
            friend.order("blue", "pass").raise_for_status()

    shell.my_move(page)
    return page, resolve


def centre(target):
    target.hover(trial=True)
    box = target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_by_finger(source, target, then=lambda: None):
    """`then` is called before the finger lifts."""
    session, start, end = source.page.context.new_cdp_session(source.page), centre(source), centre(target)
    for kind, point in ("Start", start), ("Move", start | {"y": start["y"] - 25}), ("Move", end):
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
    then()
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_mouse_drags_to_recruit_and_to_form_up(server, visit):
    page, resolve = open_table(server, visit, "recruit", {"front": ["Skid"], "hand": [OX]})
    card(page, "Ox").drag_to(page.get_by_label("Red's front row"))
    resolve()
    expect(page.locator(".vs-character")).to_have_count(2)
    resolve()
    expect(page.locator(".prompt")).to_contain_text("Arrange")
    card(page, "Ox").drag_to(page.get_by_label("Red's support row"), target_position={"x": 30, "y": 30})
    expect(card(page, "Ox")).to_have_attribute("data-name", re.compile("protected"))


def test_a_finger_drags_to_attack_with_a_forecast_and_a_protected_defender_is_refused(server, visit):
    blue = {"front": ["Calf | character | cost 1 | 1/2 | no text"], "support": ["Wren"]}
    page, resolve = open_table(server, visit, "attack", {"front": [OX]}, blue, phone=True)
    drag_by_finger(card(page, "Ox"), page.locator(".far .vs-character", has_text="Wren"))
    expect(page.get_by_role("alert")).to_contain_text("protected")
    forecast = page.locator(".vs-forecast")
    drag_by_finger(
        card(page, "Ox"), card(page, "Calf"), lambda: expect(forecast).to_contain_text("5 ATK against 2 DEF")
    )
    expect(card(page, "Ox")).to_have_attribute("data-name", re.compile("proposed"))
    resolve()
    expect(page.locator(".prompt")).to_contain_text("under way")
    page.evaluate(
        """() => new MutationObserver(() => document.querySelectorAll(".vs-burst").forEach(
          (burst) => shown.add(burst.textContent), window.shown ??= new Set(),
        )).observe(document.querySelector(".vs-cues"), {childList: true})"""
    )
    press(page, "Pass")
    resolve()
    page.wait_for_function(
        "() => ['Stun!', '\\u22123 breakthrough'].every((words) => window.shown?.has(words))"
    )


def test_a_name_is_found_by_typing_and_a_deck_is_searched_on_a_phone(server, visit):
    text = "Choose a name. Search your deck for a character card and put it into your hand."
    red = {"hand": [f"Guess | plot twist | cost 0 | text {text}"], "library": ["Slag", "The Heap"]}
    page, resolve = open_table(server, visit, "attack", red | {"front": [OX]}, phone=True)
    card(page, "Guess").tap()
    press(page, "Play")
    resolve()
    page.get_by_label("Search the list").fill("NIMB")
    button(page, "Nimbus").tap()
    press(page, "Choose Nimbus")
    expect(page.get_by_label("The rest of the deck")).to_contain_text("The Heap")
    assert_accessible(page)
    page.get_by_label("From your deck").get_by_role("button").tap()
    press(page, "Choose it")
    expect(page.get_by_label("Hand", exact=True)).to_contain_text("Slag")


def test_by_hand_a_minus_is_a_minus_a_menu_only_drafts_and_draw_takes_its_amount(server, visit):
    page, _ = open_table(server, visit, "attack", {"front": [MOLE]})
    card(page, "Mole").click()
    shown = page.get_by_role("region", name="Card")
    expect(shown.locator(".vs-unread")).to_have_text(re.compile("By hand: Burrow twice.$"))
    shown.get_by_text("How the referee reads this card").click()
    expect(shown.locator("details")).to_contain_text("+1 DEF")
    button(page, "Change it by hand…").click()
    page.get_by_label("ATK", exact=True).press_sequentially("-3")
    page.get_by_label("Lasting").press("ArrowDown")
    page.get_by_label("Lasting").press("ArrowUp")
    expect(card(page, "Mole")).to_have_attribute("data-name", re.compile("4/5"))
    button(page, "Do it").click()
    expect(card(page, "Mole")).to_have_attribute("data-name", re.compile("1/5"))
    card(page, "Mole").click()
    shown.get_by_title("ATK").click()
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("Printed.*4.*By hand, this turn.*\u22123"))
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    press(page, "By hand…")
    page.get_by_label("Cards", exact=True).fill("-3")
    expect(button(page, "Do it")).to_be_disabled()
    page.get_by_label("Cards", exact=True).fill("3")
    button(page, "Do it").click()
    expect(shell.log(page)).to_contain_text("Red, by hand: draw 3 cards")


def test_stats_given_at_the_table_are_corrected_and_kept_once_in_the_library(server, visit):
    page, _ = open_table(server, visit, "recruit", {"hand": ["Toad |"]})
    for action, atk in ("Give it its stats…", "12"), ("Correct its stats…", "2"):
        card(page, "Toad").click()
        button(page, action).click()
        page.get_by_label("Type of Toad").select_option("character")
        for field, value in {"Cost": "1", "ATK": atk, "DEF": "1"}.items():
            page.get_by_label(f"{field} of Toad").fill(value)
        button(page, "Give it these stats").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(card(page, "Toad").locator(".vs-atk")).to_have_text(atk)
    page.goto(f"{server.url}#/library")
    page.get_by_role("link", name="Cards from my tables").click()
    expect(page.get_by_label("Stored cards").get_by_role("listitem")).to_have_text([re.compile("Toad.* 2/1")])
