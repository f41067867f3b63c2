"""At every decision of a game, at every size, what must be pressed is in view and uncovered."""

import os
from pathlib import Path
from random import Random

import pytest

import tablejudge
from tests.browser import shell
from tests.servers import Server, eventually

SIZES = [(360, 640), (390, 720), (960, 900), (1280, 800)]
LIT = ".stage :is(.lit, .pick, .go, .hit)"
TARGETS = ".stage :is(.target, .hit, .go, .atx-tag:has(b))"
# Pieces on a map may overlap one another, and a row or tray of cards may scroll. Nothing else may hide them.
HIDDEN = """(lit) => {
  const drawn = (selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility({visibilityProperty: true}) && !part.closest("dialog"));
  const hits = (part, ...fractions) => fractions.map(([across, down]) => {
    const {x, y, width, height} = part.getBoundingClientRect();
    return document.elementsFromPoint(x + across * width, y + down * height)
      .find((top) => !top.matches(".tap-guard"));
  });
  const buttons = drawn(".prompt .row > button").filter((button) =>
    !hits(button, [.1, .2], [.9, .2], [.1, .8], [.9, .8]).every((top) => button.contains(top)));
  const pieces = drawn(lit).filter((piece) => {
    for (let row = piece.parentElement; !row.matches(".stage"); row = row.parentElement) {
      const beyond = piece.getBoundingClientRect().right - row.getBoundingClientRect().right;
      const before = row.getBoundingClientRect().left - piece.getBoundingClientRect().left;
      if (getComputedStyle(row).overflowX !== "auto") continue;
      row.scrollLeft += Math.max(beyond, 0) - Math.max(before, 0);
      const below = piece.getBoundingClientRect().bottom - row.getBoundingClientRect().bottom;
      const above = row.getBoundingClientRect().top - piece.getBoundingClientRect().top;
      if (row.closest(".vs-tray")) row.scrollTop += Math.max(below, 0) - Math.max(above, 0);
    }
    const [top] = hits(piece, [.5, .5]), map = piece.closest("svg, :has(> canvas)");
    return !(map ?? piece).contains(top);
  });
  const {scrollWidth, scrollHeight} = document.documentElement;
  const scrolls = scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : [];
  return [...scrolls, ...[...buttons, ...pieces].map((part) => part.outerHTML.slice(0, 160))];
}"""


@pytest.fixture(scope="module")
def seeded_server(tmp_path_factory):
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parent / "seeded")}
    with Server(tmp_path_factory.mktemp("seeded"), env=env) as server:
        yield server


def assert_in_view(page, lit=LIT):
    shell.settle(page)
    for _ in range(10):  # a piece may still be on its way, or a canvas being drawn
        if not (hidden := page.evaluate(HIDDEN, lit)):
            return
        page.wait_for_timeout(200)
    prompt = page.locator(".prompt").inner_text()
    pytest.fail(f"at {page.viewport_size}, asked {prompt!r}, hidden: {hidden}")


def tap_one(page, selector, rng):
    boxes = page.locator(selector).evaluate_all("(all) => all.map((each) => each.getBoundingClientRect())")
    if boxes := [box for box in boxes if box["width"]]:
        box = rng.choice(boxes)
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def walk(server, visit, game, sizes_at, decisions):
    """Against the Normal bot. Each decision is looked at, drafted by touch, and then answered at random."""
    table, rng = server.open(game, {}), Random(1)
    page = visit(table.link, phone=True, reduced_motion="reduce")
    for number in range(decisions):
        report = eventually(lambda: (read := table.read()) and (read["decision"] or read["result"]) and read)
        page.wait_for_selector(f'.shell[data-decision="{(report["decision"] or {}).get("id", "")}"]')
        for width, height in sizes_at(number):
            page.set_viewport_size({"width": width, "height": height})
            assert_in_view(page)
        if report["result"]:
            return report["result"]
        for selector in (LIT, TARGETS):
            tap_one(page, selector, rng)
            assert_in_view(page, lit=".stage button.empty.lit")
        page.keyboard.press("Escape")
        if (now := table.read())["ticket"] == report["ticket"]:
            order = rng.choice(now["decision"]["options"])["order"]
            table.post("orders", seat=now["seat"], decision=now["ticket"], order=order)


@pytest.mark.parametrize("game", tablejudge.game_names())
def test_a_games_opening_keeps_what_must_be_pressed_in_view(seeded_server, visit, game):
    walk(seeded_server, visit, game, lambda number: [SIZES[number // 2 % len(SIZES)]], decisions=8)


@pytest.mark.soak
@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("game", tablejudge.game_names())
def test_a_whole_game_keeps_what_must_be_pressed_in_view(seeded_server, visit, game, size):
    assert walk(seeded_server, visit, game, lambda _: [size], decisions=5_000)
