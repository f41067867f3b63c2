"""The library, as its owner uses it: carelessly, in two tabs, and with the connection lost."""

import json
import re

from playwright.sync_api import expect

from tests.browser import shell
from tests.browser.shell import button
from tests.browser.test_accessibility import assert_accessible
from tests.libraries import picture


def saved(page):
    expect(page.locator(".saved")).to_have_text("Saved")


def kept(page, server):
    """The host's library for this browser, as texts by name."""

    def get(path=""):
        return page.request.get(f"{server.url}api/library{path}").json()

    return {item["name"]: get(f"/items/{item['id']}")["text"] for item in get()["items"]}


def test_an_unfinished_list_outlasts_a_reload_going_back_and_a_ready_one(server, visit):
    page = visit(server.url)
    shell.play_a_bot(page, "Vs. System")
    button(page, "New deck").click()
    text = shell.type_list(page, "3 Trapdoor\n2 Half typ")
    page.reload()  # before it has been sent
    expect(text).to_have_value("3 Trapdoor\n2 Half typ")
    button(page, "Doom control").click()
    expect(button(page, "Hand in this deck")).to_be_enabled()
    page.go_back()
    page.go_forward()
    expect(button(page, "Doom control")).to_have_attribute("aria-pressed", "true")
    button(page, "My deck").click()
    expect(text).to_have_value("3 Trapdoor\n2 Half typ")
    assert kept(page, server) == {"My deck": "3 Trapdoor\n2 Half typ"}


def test_two_tabs_and_a_lost_connection_lose_nothing(server, visit):
    page = visit(f"{server.url}#/library/new/vs/list")
    shell.type_list(page, "1 Skid")
    page.get_by_label("Deck name").fill("Rats")
    saved(page)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_label("Deck name")).to_have_value("Rats")
    page.route("**/library/items/*", lambda route: route.abort())
    shell.type_list(page, "2 Skid")
    expect(page.get_by_text("Your changes are kept in this browser")).to_be_visible()
    shell.type_list(other, "3 Skid")
    saved(other)
    page.unroute("**/library/items/*")
    expect(page.get_by_text("your changes here went to a copy")).to_be_visible()
    saved(page)
    assert kept(page, server) == {"Rats": "3 Skid", "Rats (other version)": "2 Skid"}
    page.get_by_role("link", name="See the other one").click()
    expect(page.get_by_label("As text")).to_have_value("3 Skid")


def test_what_a_browser_held_moves_into_the_library(server, visit):
    page = visit(server.url)
    mission = server.http.post("games/bpre/tool", json={"ask": "defaults"}).json()["mission"]
    held = {
        "lists.vs": {"Yours of May": "60 Mole, Army"},
        "lists.vs.cards": {
            "Mole, Army": "character | cost 1 | 1/2 | team Diggers / Rats | flight | no text",
            "Dig": 'plot twist | cost 2 | text Draw a card. | text Say "hi".',
        },
        "bpre.map": {"name": "My table", "mission": mission},
    }
    for key, value in held.items():
        page.evaluate(
            "([key, value]) => localStorage.setItem(key, value)", [f"tablejudge.{key}", json.dumps(value)]
        )
    page.goto(f"{server.url}?again#/library")
    expect(page.locator(".library li b")).to_have_text(["My table", "Yours of May", "My cards"])
    assert not [
        key for key in page.evaluate("Object.keys(localStorage)") if re.search("lists|map|unsaved", key)
    ]
    assert_accessible(page)
    page.get_by_role("link", name="My cards").click()
    stored = page.get_by_role("region", name="Stored cards")
    expect(stored).to_contain_text("Character \u00b7 cost 1 \u00b7 1/2 \u00b7 Diggers / Rats \u00b7 flight")
    expect(stored).to_contain_text('Draw a card.\nSay "hi".')


def test_a_figure_is_copied_out_shared_given_a_picture_and_played(server, visit, tmp_path):
    page = visit(server.url, phone=True)
    page.get_by_role("link", name="Add a figure").click()
    page.get_by_label("Figure name").fill("Kit Fisto")
    page.get_by_label("Points").fill("-100")
    page.get_by_label("Speed").fill("12")
    expect(page.get_by_role("alert")).to_have_text("Points must be a multiple of 10 from 10 to 500.")
    page.get_by_label("Points").fill("100")
    page.get_by_label("It flies").check()
    expect(page.locator(".atx-card")).to_have_text(
        "Kit Fisto 100 points Trooper · speed 12 · no attack · flies"
    )
    assert shell.fits_the_screen(page)
    assert_accessible(page)

    button(page, "Share…").click()
    friend = visit(page.get_by_label("Link").input_value())
    button(friend, "Copy to my library").click()
    expect(friend.get_by_label("Speed")).to_have_value("12")

    page.goto(f"{server.url}#/library/pictures/attacktix")
    for name in ("kit_fisto.png", "Nobody.png"):
        (tmp_path / name).write_bytes(picture())
    page.get_by_label("Add a folder").set_input_files(tmp_path)
    expect(page.get_by_text("Nobody.png: Nothing has that name.")).to_be_visible()
    page.goto(server.url)
    shell.play_a_bot(page, "Attacktix")
    shell.type_list(page, "1 Kit Fisto")
    button(page, "Hand in this squad").click()
    page.locator(".atx-legend button", has_text="Kit Fisto").click()
    expect(page.locator(".atx-card img")).to_have_js_property("naturalWidth", 50)


def test_a_slow_import_leaves_the_page_alone_and_its_cards_go_with_a_shared_deck(server, visit):
    page, held = visit(f"{server.url}#/library"), []
    page.route("**/api/library/items/*", lambda route: held.append(route), times=1)
    cards = b"name,type,cost,atk,def\nNight Porter,character,2,4,1"
    with page.expect_request("**/api/library/items/*"):
        page.get_by_label("Add a card list").set_input_files(
            {"name": "Staff.csv", "mimeType": "text/csv", "buffer": cards}
        )
    page.get_by_role("link", name="New deck").click()
    page.get_by_role("tab", name="Text").click()
    with page.expect_response("**/api/library/items/*"):
        held[0].continue_()
    page.get_by_label("As text").fill("4 night porter")
    saved(page)
    button(page, "Share…").click()
    friend = visit(page.get_by_label("Link").input_value())
    expect(friend.get_by_text("A copy comes with “Staff”.")).to_be_visible()
    button(friend, "Copy to my library").click()
    expect(friend.get_by_role("img", name="Cost curve: 4 at cost 2")).to_be_visible()
