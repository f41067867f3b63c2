"""The list builder in real Chromium with a large pool of made-up cards: first load, a keystroke and a tap.

No pack may hold ten times the usual pool. So at that size the page is handed a catalogue that is made here,
and the host's side is timed here too.
"""

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import msgspec
from playwright.sync_api import Page, sync_playwright

from benchmarks.browser import CLOCK, click, spread
from benchmarks.measure import Row
from benchmarks.vs_large import POWERS, SYLLABLES
from tablejudge.core.list_editing import Change
from tablejudge.games.vs.model.pack import Pack, Printed
from tablejudge.match.catalogue import game_class
from tablejudge.match.list_building import ListBuilding
from tests.browser.chromium import launch
from tests.servers import Server

POOL, TAPS = 4_500, 11
TYPED = """(input, text) => {
  const since = performance.now();
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  return shown("body", since);
}"""
ARRIVED = 'performance.getEntriesByType("resource").find(({name}) => name.endsWith("catalogue")).responseEnd'
SETTLED = '.list-builder[data-settled="true"]'


def made_up(count: int) -> dict[str, dict[str, Any]]:
    rng, cards = Random(1), {}

    def word() -> str:
        return "".join(rng.choices(SYLLABLES, k=4)).title()

    teams = [word() for _ in range(40)]
    while len(cards) < count:
        name, team, cost = word(), rng.choice(teams), rng.randint(1, 8)
        text = "\n".join(rng.sample(POWERS, 2)).format(name=name, team=team, n=rng.randint(1, 5))
        values = {"type": "character", "cost": cost, "atk": 2 * cost, "def": 2 * cost, "teams": [team]}
        cards[f"{name}, {word()}"] = values | {"text": text}
    return cards


def on_the_host(count: int) -> tuple[bytes, Row, Row]:
    cards = msgspec.convert(made_up(count), dict[str, Printed])
    building = ListBuilding(game_class("vs")(None, Pack(cards, {})).contents, None, None)
    began = time.process_time()
    offered = building.offered()
    first, names, taps = 1000 * (time.process_time() - began), list(cards), []
    text = "\n".join([*(f"4 {name}" for name in names[:15]), "2 A near miss"])
    for name in names[10 : 10 + TAPS]:
        began = time.process_time()
        text = building.check(text, [Change(name, by=1)]).text
        taps.append(1000 * (time.process_time() - began))
    size = f"{len(offered) / 1e6:.1f} MB before compression; made once"
    return (
        offered,
        Row(f"The host's catalogue of {count:,} cards, ms", first, "a second", 1000, "under 1x", size),
        spread(f"The host's work for a tap among {count:,} cards", taps, "processor time"),
    )


def in_the_page(page: Page, link: str, count: int) -> Iterator[Row]:
    page.goto(link, wait_until="commit")
    first = page.evaluate("shown('.lb-tile')")
    page.reload(wait_until="commit")
    reload = page.evaluate("shown('.lb-tile')")
    again = (
        f"{reload:,.0f} on a reload, {reload - page.evaluate(ARRIVED):,.0f} of it after the catalogue arrives"
    )
    yield Row(f"First load with {count:,} cards, ms", first, "a second", 1000, "under 1x", again)
    page.wait_for_timeout(1000)
    search, words = page.get_by_role("searchbox"), "draka stun"
    keys = [search.evaluate(TYPED, words[:end]) for end in range(1, len(words) + 1)]
    yield spread(f"A keystroke among {count:,} cards", keys, "to paint")
    plus, drawn, checked = ".lb-rows .counter button:last-child", [], []
    for _ in range(TAPS):
        drawn.append(click(page, plus))
        page.wait_for_selector(SETTLED)
        checked.append(click(page, plus, '[data-settled="false"]', SETTLED))
    yield spread(f"A tap among {count:,} cards", drawn, f"{median(checked):,.0f} until it is checked")


def rows() -> Iterator[Row]:
    yield from on_the_host(POOL)[1:]
    tenfold, *timed = on_the_host(10 * POOL)
    yield from timed
    entries = (
        f"[cards.{json.dumps(name)}]\n" + "".join(f"{key} = {json.dumps(v)}\n" for key, v in values.items())
        for name, values in made_up(POOL).items()
    )
    pack = {"pool.toml": 'game = "vs"\n' + "".join(entries)}
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as driver:
        table = server.open("vs", {"red": "me", "blue": "invite"}, pack=pack)
        page = launch(driver).new_page(viewport={"width": 1280, "height": 800})
        page.add_init_script(CLOCK)
        yield from in_the_page(page, table.link, POOL)
        page.goto("about:blank")
        page.route("**/catalogue", lambda route: route.fulfill(body=tenfold))
        yield from in_the_page(page, table.link, 10 * POOL)
