"""Vs. System with a whole collection imported, through each door, and with a crowded table."""

import csv
import io
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import fmean

import tablejudge
from benchmarks.commands import COMMAND
from benchmarks.measure import Row
from benchmarks.scale import BOTH, milliseconds, step
from tablejudge import Match, bots
from tests.servers import Server

CARDS, STEPS = 5_000, 150
SYLLABLES = ["ka", "ro", "mi", "tan", "vel", "zor", "qui", "dra", "ful", "nex", "bo", "shi"]
POWERS = [
    "Activate >>> Stun target character with cost {n} or less.",
    "Whenever {name} attacks, you may discard a card. If you do, {name} gets +{n} ATK this attack.",
    "Other {team} characters you control get +{n} DEF.",
    "When {name} enters play, search your deck for a {team} character card with cost {n} or less.",
    "If {name} would become stunned, you may pay {n} endurance instead.",
]
TWISTS = [
    "Target {team} attacker gets +{n} ATK this attack.",
    "Choose one: draw {n} cards; or gain {n} endurance.",
]
AURAS = [
    "Other characters you control get +1 ATK.",
    "Characters with flight you control get +1 DEF.",
    "Attackers you control get +1 ATK for each resource you control.",
    "Opposing defenders get -1 DEF.",
    "Adjacent characters have flight and range.",
]


def collection(rng: Random) -> str:
    def word() -> str:
        return "".join(rng.choices(SYLLABLES, k=4)).title()

    teams, sheet = [word() for _ in range(40)], io.StringIO()
    rows = csv.writer(sheet)
    rows.writerow(["Name", "Version", "Type", "Cost", "ATK", "DEF", "Team", "Text"])
    for number in range(CARDS):
        name, team, cost = word(), rng.choice(teams), number % 7 + 1
        text = "\n".join(rng.sample(POWERS, 2)) if number % 4 else rng.choice(TWISTS)
        values = (
            ["Character", cost, 2 * cost, 2 * cost - 1, team] if number % 4 else ["Plot Twist", 1, "", "", ""]
        )
        rows.writerow([name, word(), *values, text.format(name=name, team=team, n=rng.randint(1, 5))])
    return sheet.getvalue()


def spent(call: Callable[[], object]) -> float:
    """Milliseconds of processor time."""
    began = time.process_time()
    call()
    return (time.process_time() - began) * 1000


def play_on(match: Match, steps: int) -> tuple[float, float]:
    """The mean µs of an order, and of greedy's decision as a host's worker makes it."""
    orders, thoughts, said = [], [], []
    while len(orders) < steps and not match.result:
        seat = match.waiting()[0]
        thoughts.append(
            spent(lambda seat=seat: said.append(bots.choose_from("greedy", bots.bot_input(match, seat))))
        )
        orders.append(spent(lambda seat=seat: (match.play(seat, said[-1]), match.view(seat))))
    return 1000 * fmean(orders), 1000 * fmean(thoughts)


def in_the_library(sheet: str, pack: Path, deck: list[str]) -> Iterator[Row]:
    usual, found, matches = tablejudge.start("vs", seed=1), [], []
    taken = spent(lambda: found.append(usual.game.contents.import_cards(sheet)))
    yield Row("Importing 5,000 Vs. cards, ms", taken, "a second", 1000, "none", found[0].summary)
    pack.write_text(found[0].pack, "utf-8")
    deck += [f"4 {entry.name}" for entry in found[0].entries[:15]]
    lists = dict.fromkeys(BOTH, "\n".join(deck))
    taken = spent(lambda: matches.append(tablejudge.start("vs", seed=1, pack=pack, lists=lists)))
    yield Row("Starting a game from them, ms", taken, "a second", 1000, "under 1x")
    for work, ours, theirs in zip(
        ("An order", "A greedy decision"), play_on(matches[0], STEPS), play_on(usual, STEPS), strict=True
    ):
        yield Row(f"{work} in that game, µs", ours, "with the bundled pack", theirs, "about 1x")


def in_the_terminal(folder: Path, pack: Path) -> Iterator[Row]:
    game = str(folder / "game.json")
    for line in (
        ["import", "vs", str(folder / "cards.csv")],
        ["new", "vs", game, "--pack", str(pack)],
        ["show", game],
        ["order", game, "red", "resign"],
    ):
        taken = milliseconds(
            lambda line=line: subprocess.run([COMMAND, *line], check=True, capture_output=True)
        )
        yield Row(f"`tablejudge {line[0]}` with 5,000 cards, ms", taken, "a second", 1000, "none")


def over_http(folder: Path, sheet: str, pack: Path, deck: list[str]) -> Iterator[Row]:
    with Server(folder / "host") as server:
        usual, guests = server.open("vs", BOTH), []
        taken = milliseconds(lambda: server.http.post("games/vs/import", content=sheet).raise_for_status())
        yield Row("Importing them over HTTP, ms", taken, "a second", 1000, "none")
        files = {pack.name: pack.read_text("utf-8")}
        taken = milliseconds(lambda: guests.append(server.open("vs", BOTH, pack=files)))
        yield Row("Opening a table with them, ms", taken, "a second", 1000, "under 1x")
        for seat in BOTH:
            guests[0].order(seat, "deck " + "\n".join(deck)).raise_for_status()
        times = [(step(guests[0]), step(usual)) for _ in range(30)]
        ours, theirs = (1000 * fmean(column) for column in zip(*times, strict=True))
        yield Row("An order at that table, µs", ours, "with the bundled pack", theirs, "about 1x")


def crowded(size: int) -> Match:
    """Each side has `size` characters, and every one of them has a continuous power."""
    front = [
        f"Guard {n} | character | cost 3 | {3 + n % 4}/{4 + n % 5} | text {AURAS[n % len(AURAS)]}"
        for n in range(size)
    ]
    half = {"endurance": 999, "front": front, "resources": ["Rabbit Punch", "Barrel Roll", "Trapdoor"] * 2}
    return tablejudge.start("vs", seed=1, position={"red": half, "blue": half})


def rows() -> Iterator[Row]:
    sheet, deck = collection(Random()), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cards.csv").write_text(sheet, "utf-8")
        yield from in_the_library(sheet, folder / "cards.toml", deck)
        yield from in_the_terminal(folder, folder / "cards.toml")
        yield from over_http(folder, sheet, folder / "cards.toml", deck)
    for size in (5, 50):
        for work, ours in zip(
            ("An order and a view", "A greedy decision"), play_on(crowded(size), 30), strict=True
        ):
            yield Row(
                f"{work} among {2 * size} continuous powers, µs",
                ours,
                "a click's 100 ms",
                100_000,
                "under 1x",
            )
