"""Forces as plain text, and the limits on building one (BPR-C26)."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.caching import cached_on_rules
from tablejudge.core.errors import either, quote
from tablejudge.core.list_reader import Headings, read_list
from tablejudge.core.lists import Catalogue, Entry, Line, Meter, Problem, Report, fold
from tablejudge.core.rows import first_line
from tablejudge.games.bpre.model.pack import Rules
from tablejudge.games.bpre.model.state import QRF, Side, Unit

HAND = 3
MOST_UNITS = 99
CARDS = "cards"
"""The key of the part that cards are in, whatever heading they stand under."""
UPGRADE_COST = QRF_DISCOUNT = 5
UPGRADES = ("Respirator", "Forward Deployed")
_ALLIES = ({"Scorch", "Nitto"}, {"Hongbin", "Aayari"}, {"Hongbin", "SPEAR"})
_LED_BY_EACH = 4
_NICKNAMES = {"Recce Raider": "Raider", "Muhtasib Sapper": "Sapper", "Automatic Rifleman HVY": "HVY"}
_PARTS = {  # by wave
    str(QRF): ".*(qrf|quickreaction).*",
    "1": "(.*first|st)wave.*|.*(wave|line)1.*",
    "2": "(.*second|nd)wave.*|.*(wave|line)2.*",
    "3": "(.*third|rd)wave.*|.*wave[3-9].*",
}


class Squad(Struct, frozen=True):
    count: int
    kind: str
    upgrades: tuple[str, ...]
    wave: int


def upgrades_for(rules: Rules, kind: str) -> list[str]:
    profile = rules.units[kind]
    fits = (profile.faction in ("Scorch", "Hongbin"), "Raider" in profile.attributes)
    return [upgrade for upgrade, fit in zip(UPGRADES, fits, strict=True) if fit]


def with_upgrades(kind: str, upgrades: tuple[str, ...]) -> str:
    return " + ".join((kind, *upgrades))


@cached_on_rules()
def catalogue(rules: Rules) -> Catalogue[tuple[str, tuple[str, ...]]]:
    """Cards, and each unit with each set of upgrades, so that "Merc (respirator)" is just a name."""
    sets = [(), UPGRADES[:1], UPGRADES[1:], UPGRADES]
    things = {with_upgrades(kind, each): (kind, each) for kind in rules.units for each in sets}
    aliases = []
    for title, (kind, each) in things.items():
        faction = rules.units[kind].faction
        short = kind.removeprefix(f"{faction} ")
        names = [
            kind,
            f"{kind}s",
            f"{faction} {short}",
            *([] if short in rules.units else [short]),
            _NICKNAMES.get(kind, kind),
        ]
        endings = [f"{word} {' '.join(order)}" for word in ("", "with") for order in (each, each[::-1])]
        aliases += [(f"{name} {ending}", title) for name in names for ending in endings]
    return Catalogue((things | {card: (card, ()) for card in rules.cards}).items(), aliases)


def _wave(line: Line) -> int:
    return int(line.part or 0)


def _lines(rules: Rules, text: str) -> tuple[list[Line], list[str]]:
    mission = "".join(filter(str.isalpha, fold(rules.name)))
    groups = "|".join(filter(None, ["interventions?|hand|mission", mission]))
    return read_list(text, catalogue(rules), Headings(_PARTS, groups, priced=True))


def mission_named(rules: Rules, text: str) -> str | None:
    """The mission that a force's first line names, if any."""
    title, extra = fold(first_line(text)[:200]), r"(?:mission|force|list|for|my|\d|cp|pts|points)*"
    named = (name for name in rules.pack.missions if re.fullmatch(extra + fold(name) + extra, title))
    return max(named, key=len, default=None)


def read(rules: Rules, text: str) -> tuple[list[Squad], list[str]]:
    """The known units and cards of a force."""
    squads, cards, things = [], [], catalogue(rules).things
    for line in _lines(rules, text)[0]:
        kind, upgrades = things.get(line.name, ("", ()))
        if kind in rules.units:
            squads.append(Squad(line.count, kind, upgrades, _wave(line)))
        elif kind:
            cards += [kind] * line.count
    return squads, cards


def cost(rules: Rules, squad: Squad) -> int:
    each = rules.units[squad.kind].cost + UPGRADE_COST * len(squad.upgrades)
    return squad.count * (max(min(each, 5), each - QRF_DISCOUNT) if squad.wave == QRF else each)


def _budgets(rules: Rules, squads: list[Squad]) -> Iterator[tuple[str, list[Squad], int]]:
    yield "the force", [s for s in squads if s.wave in (0, QRF)], rules.mission.points
    for wave in range(1, len(rules.mission.lines) + 1):
        yield f"wave {wave}", [s for s in squads if s.wave == wave], rules.mission.wave_points


def faults(rules: Rules, squads: list[Squad], cards: list[str], seat: str | None) -> Iterator[str]:
    mission, factions = rules.mission, {rules.units[squad.kind].faction for squad in squads}
    if not any(squad.wave == 0 for squad in squads):
        yield "a force needs at least one unit on the table at the start"
    if sum(squad.count for squad in squads) > MOST_UNITS:
        yield f"a force may have at most {MOST_UNITS} units"
    if len(factions) > 1 and factions not in _ALLIES:
        yield f"{either(sorted(factions), 'and')} cannot fight together"
    for squad in squads:
        if squad.wave == QRF and (mission.qrf is None or seat == "assaulter"):
            yield f"your side has no Quick Reaction Force in {rules.name}"
        elif QRF > squad.wave > len(mission.lines):
            yield f"{rules.name} has no wave {squad.wave}"
        for upgrade in set(squad.upgrades) - set(upgrades_for(rules, squad.kind)):
            yield f"{squad.kind} cannot take {upgrade}"
    for what, part, budget in _budgets(rules, squads):
        if (total := sum(cost(rules, squad) for squad in part)) > budget:
            yield f"{what} costs {total} CP, and {rules.name} allows {budget}"
        kinds = Counter(squad.kind for squad in part for _ in range(squad.count))
        for kind, count in kinds.items():
            if rules.units[kind].limited and count > (most := max(1, budget // 100)):
                yield f"{what} has {count} of {kind}, and {budget} CP allows {most}"
        led, leaders = (
            sum(n for k, n in kinds.items() if role in rules.units[k].attributes)
            for role in ("Shurta", "Leader")
        )
        if led > _LED_BY_EACH * leaders:
            yield f"{what} has {led} Shurta-class units, and a Muhtasib or Sapper leads {_LED_BY_EACH}"
    for card in dict.fromkeys(cards):
        if rules.cards[card].kind != "intervention":
            yield f"{card} is not an Intervention card, and does not go in a force"
        elif card not in rules.cards_of("intervention", factions):
            yield f"{card} is for {rules.cards[card].faction} forces"
    if len(set(cards)) != len(cards) or len(cards) > HAND:
        yield f"a force takes up to {HAND} different Intervention cards"


def group(wave: int) -> str:
    return "QRF" if wave == QRF else f"Wave {wave}" if wave else "Force"


def part_key(wave: int) -> str:
    return str(wave or "")


def _parts(rules: Rules, seat: str | None) -> tuple[str, ...]:
    has_qrf = rules.mission.qrf is not None and seat != "assaulter"
    return (*map(part_key, [*range(len(rules.mission.lines) + 1), *[QRF] * has_qrf]), CARDS)


def _entry(rules: Rules, line: Line) -> Entry:
    """A known entry's note is the part of the force that it belongs to."""
    entry = catalogue(rules).entry(line)
    if not entry.known:
        return entry
    if line.name in rules.cards:
        return replace(entry, note="Cards", part=CARDS)
    one = Squad(1, *catalogue(rules).things[line.name], _wave(line))
    return replace(entry, note=group(one.wave), cost=cost(rules, one))


def check(rules: Rules, text: str, seat: str | None) -> Report:
    squads, cards = read(rules, text)
    lines, notes = _lines(rules, text)
    entries = [_entry(rules, line) for line in lines]
    unknown = [
        f"there is no unit or card {quote(entry.name)}{'; ' if entry.note else ''}{entry.note}"
        for entry in entries
        if not entry.known
    ]
    problems = [Problem("BPR-C26", m) for m in dict.fromkeys([*unknown, *faults(rules, squads, cards, seat)])]
    count = sum(squad.count for squad in squads)
    meters = []
    for what, part, most in _budgets(rules, squads):
        total = sum(cost(rules, squad) for squad in part)
        meters.append(Meter(what.removeprefix("the ").capitalize(), total, most, "CP", total <= most))
    spent = [f"{m.label.lower()} {m.value} of {m.target} CP".removeprefix("force ") for m in meters]
    meters.append(Meter("Cards", len(cards), HAND, is_met=len(cards) <= HAND))
    units, hand = (
        f"{n} {thing}{'' if n == 1 else 's'}" for n, thing in ((count, "unit"), (len(cards), "card"))
    )
    summary = f"{units}, {hand}: {', '.join(spent)}"
    return Report(count, entries, problems, summary, notes, meters, _parts(rules, seat))


def units_and_cards(rules: Rules, text: str, letter: str) -> tuple[dict[str, Unit], Side]:
    squads, cards = read(rules, text)
    each = [squad for squad in sorted(squads, key=lambda squad: squad.wave) for _ in range(squad.count)]
    units = {
        f"{letter}{number}": Unit(squad.kind, status="reserve", upgrades=squad.upgrades, wave=squad.wave)
        for number, squad in enumerate(each, 1)
    }
    return units, Side(
        tuple(sorted(cards)), fires=tuple(card for s in each for card in rules.units[s.kind].fires)
    )
