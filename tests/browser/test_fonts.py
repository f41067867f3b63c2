"""No page depends on the machine's fonts, and none grows wider than a phone in another one."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser import shell

HALF = {
    "front": ["Skid", "Crowbar", "Nimbus"],
    "hidden": ["Soot"],
    "hand": ["Rabbit Punch", "Bulwark"],
    "resources": ["Wren"],
}
FETCHED = """() => performance.getEntriesByType("resource")
  .filter(({name}) => name.includes("/assets/")).reduce((sum, file) => sum + file.encodedBodySize, 0)"""


def set_table(server, game):
    if game == "vs":
        return server.open(game, {"red": "me"}, options={"position": {"red": HALF, "blue": HALF}})
    maker = server.open(game, {})
    if (report := maker.read())["mustering"]:
        maker.order(report["seat"], report["decision"]["options"][0]["order"])
    return maker


def machine_fonts_in(page):
    """The families that Chromium took from this machine to draw the page's text, and where."""
    for _ in range(5):
        with suppress(Error):  # the page was drawn again meanwhile
            return _machine_fonts_in(page)
    return _machine_fonts_in(page)


def _machine_fonts_in(page):
    page.evaluate("document.body.offsetWidth && document.fonts.ready")  # laying out starts the fetches
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    nodes = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": "body *"})["nodeIds"]
    assert nodes
    return {
        (font["familyName"], tools.send("DOM.getOuterHTML", {"nodeId": node})["outerHTML"][:200])
        for node in nodes
        for font in tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
        if not font["isCustomFont"]
    }


@pytest.mark.parametrize("game", ["vs", "battlechess", "bpre"])
def test_a_table_brings_its_own_type_within_150_kb_and_fits_a_phone_in_any_other(server, visit, game):
    page = visit(set_table(server, game).link, phone=True)
    page.locator(".vs-table, .bc, .bp").wait_for()
    shell.my_move(page)
    assert machine_fonts_in(page) == set()
    assert 50_000 < page.evaluate(FETCHED) < 150_000
    for spacing in ("0", "0.12em"):  # wider than any typeface for text
        page.evaluate(
            """(spacing) => document.querySelectorAll("body *").forEach(
              (part) => part.style.letterSpacing = spacing)""",
            spacing,
        )
        for width in (390, 360):
            page.set_viewport_size({"width": width, "height": 720})
            assert shell.fits_the_screen(page), (spacing, width)


def test_orders_and_symbols_are_in_our_own_type_and_its_licences_are_served(server, visit):
    page = visit(f"{server.url}#/desk/vs/example/0")
    expect(page.locator(".prompt code")).to_be_visible()
    shell.button(shell.menu(page), "Share").click()
    expect(shell.button(page, "Close")).to_have_text("✕")
    assert machine_fonts_in(page) == set()
    licences = page.request.get(f"{server.url}font-licences.txt").text()
    assert all(name in licences for name in ("Inter Project", "Roboto Mono Project", "Bitstream Vera"))
