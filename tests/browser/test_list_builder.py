"""The list builder, on a library's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.shell import button
from tests.browser.test_accessibility import assert_accessible
from tests.libraries import Owner

CARDS = "Name,Type,Cost,Text\nCaf\u00e9 d'\u00c9t\u00e9,Location,2,Sing a song.\n"


@pytest.fixture
def build(server, visit):
    def build(game, text, cards="", settings=None, narrow=False, **look):
        with Owner(server) as owner:
            owner.save("list", text, game, settings=settings or {}).raise_for_status()
            if cards:
                owner.save("cards", cards, game, "cards").raise_for_status()
            page = visit("about:blank", phone=narrow, reduced_motion="reduce", **look)
            page.context.add_cookies(
                [
                    {"name": name, "value": value, "url": server.url}
                    for name, value in owner.http.cookies.items()
                ]
            )
        if narrow:
            page.set_viewport_size({"width": 360, "height": 720})
        page.goto(f"{server.url}#/library/item/list")
        page.wait_for_selector('.list-builder[data-settled="true"]')
        return page

    return build


def text_of(page):
    return page.locator(".list-builder textarea")


def tiles(page):
    return page.locator(".lb-tile strong")


def test_taps_and_suggestions_keep_all_that_was_typed(build):
    typed = "Rats\n4x skid\n// cheap\n1 Trapdoor\n3 Barel Roll\n2 Nobody Known\nSideboard\n2 Skid"
    page = build("vs", typed)
    button(page, "Did you mean Barrel Roll?").click()
    expect(button(page, "Add a copy of Barrel Roll (Deck)")).to_be_visible()
    button(page, "Remove a copy of Trapdoor (Deck)").click()
    button(page, "One more Wren, Lookout").click()
    page.get_by_role("tab", name="Text").click()
    changed = typed.replace("1 Trapdoor\n", "").replace("Barel", "Barrel")
    expect(text_of(page)).to_have_value(changed.replace("skid\n", "skid\n1 Wren, Lookout\n"))
    expect(page.get_by_role("status", name="Legality")).to_contain_text("has 10 cards, and needs at least 60")
    expect(page.get_by_role("img", name=re.compile("^Cost curve: 4 at cost 1, 4 at cost 3$"))).to_be_visible()


def test_quick_taps_all_count_and_move_no_row_while_the_host_is_slow_or_away(build):
    page, held = build("vs", "2 Wren\n4 Skid\n1 Trapdoor", narrow=True), []
    fewer, below = (button(page, f"Remove a copy of {name} (Deck)") for name in ("Wren, Lookout", "Trapdoor"))
    fewer.scroll_into_view_if_needed()
    box, place = fewer.bounding_box(), below.bounding_box()
    page.route("**/vs/list", lambda route: held.append(route), times=1)
    for _ in range(4):
        page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
    more = button(page, "Add a copy of Trapdoor (Deck)").bounding_box()
    for _ in range(5):
        page.touchscreen.tap(more["x"] + 10, more["y"] + 10)
    expect(page.get_by_role("tab", name="Deck (10)")).to_be_visible()
    held[0].abort()
    expect(text_of(page)).to_have_value("4 Skid\n6 Trapdoor")
    assert below.bounding_box() == place


def test_search_forgives_accents_and_punctuation_and_works_by_keyboard(build):
    page = build("vs", "", CARDS)
    search = page.get_by_role("searchbox")
    search.fill("CAFE dete")
    expect(tiles(page)).to_have_text(["Caf\u00e9 d'\u00c9t\u00e9"])
    for key in ("Enter", "Enter", "ArrowDown", "+", "+", "-"):
        page.keyboard.press(key)
    expect(text_of(page)).to_have_value("3 Caf\u00e9 d'\u00c9t\u00e9")
    button(page, "Clear").click()
    page.get_by_label("Status").select_option("By hand")
    expect(tiles(page)).to_have_text(["Caf\u00e9 d'\u00c9t\u00e9"])
    assert_accessible(page)


def test_a_row_costs_what_its_upgrade_and_part_make_it(build):
    page = build("bpre", "", settings={"mission": "Dead Air"}, narrow=True, color_scheme="dark")
    page.get_by_role("searchbox").fill("merc")
    cost = page.locator(".lb-tile .lb-cost").first
    expect(cost).to_have_text("20 CP")
    button(page, "Respirator for Merc").tap()
    expect(cost).to_have_text("25 CP")
    button(page, "QRF").tap()
    expect(cost).to_have_text("20 CP")
    for _ in range(2):
        button(page, "One more Merc + Respirator in the QRF").tap()
    expect(text_of(page)).to_have_value("QRF\n2 Merc + Respirator")
    assert_accessible(page)
    page.get_by_role("tab", name="Force").tap()
    expect(page.locator(".lb-total")).to_have_text("40 CP20 each")
    assert_accessible(page)


def test_a_game_with_no_catalogue_has_its_text_and_its_check(server, visit, build):
    page = build("attacktix", "1 Magneto")
    bare = {"catalogue": None, "parts": [{"key": "", "title": "List"}], "choices": {}}
    page.route("**/catalogue", lambda route: route.fulfill(json=bare))
    page.reload()
    expect(page.locator(".list-builder").get_by_role("tab")).to_have_text(["Text"])
    text_of(page).fill("2 Magneto")
    expect(page.get_by_role("status", name="Legality")).to_contain_text("is worth 60")
