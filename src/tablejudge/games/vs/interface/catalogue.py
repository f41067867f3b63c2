"""The pack's cards and a deck's totals, for the list builder."""

from contextlib import suppress

from msgspec.structs import replace

from tablejudge.core.errors import BadInput
from tablejudge.core.list_catalogue import CatalogueItem, ListCatalogue
from tablejudge.core.lists import Entry, Meter, Report
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.pack import Printed, is_army

_GROUPS: dict[str | None, str] = {
    "character": "Characters",
    "plot twist": "Plot twists",
    "location": "Locations",
    "equipment": "Equipment",
}
_NO_TYPE = "Other cards"
_AUTOMATIC, _BY_HAND, _NEEDS_STATS = "Automatic", "By hand", "Needs stats"


_OWN_LIMIT = "a deck can have"
"""Such a card's limit is left to the deck check, since reading every card here would take seconds."""


def _house(printed: Printed) -> tuple[str, ...]:
    values = {"cost": printed.cost, "atk": printed.atk, "def": printed.defense, "text": printed.text or None}
    return tuple(key for key, value in values.items() if value is not None and printed.origin(key) == "house")


def _item(title: str, printed: Printed, copies: int) -> CatalogueItem:
    kind = printed.type or ""
    keywords = tuple({word.rstrip(" 0123456789").capitalize(): None for word in printed.keywords})
    stats = f"{printed.atk}/{printed.defense}" if None not in (printed.atk, printed.defense) else ""
    facts = [stats or kind.capitalize(), *printed.teams, *printed.keywords]
    facets = {
        "Type": (kind.capitalize(),) if kind else (),
        "Cost": () if printed.cost is None else (str(printed.cost),),
        "Team": printed.teams,
        "Keyword": keywords,
    }
    return CatalogueItem(
        title,
        _GROUPS.get(kind, _NO_TYPE),
        {"": printed.cost},
        " \u00b7 ".join(filter(None, facts)),
        printed.text.replace(">>>", "\u2192"),
        {facet: values for facet, values in facets.items() if values},
        most=0 if is_army(title, printed) or _OWN_LIMIT in printed.text.lower() else copies,
        house=_house(printed),
    )


def catalogue(cards: Cards, copies: int) -> ListCatalogue:
    return ListCatalogue(
        [_item(title, printed, copies) for title, printed in cards.pack.cards.items()],
        "Cards",
        (*_GROUPS.values(), _NO_TYPE),
        ("Type", "Cost", "Team", "Keyword"),
        statuses=(_AUTOMATIC, _BY_HAND, _NEEDS_STATS),
    )


def status(cards: Cards, title: str) -> str:
    """This reads the card's text, which for thousands of cards takes seconds."""
    if title not in cards.pack.cards:
        return ""
    return (
        _NEEDS_STATS if cards.pack.cards[title].missing() else _BY_HAND if cards[title].manual else _AUTOMATIC
    )


def _costed(cards: Cards, entry: Entry) -> Entry:
    with suppress(BadInput):  # the report names what is wrong with its details
        printed = cards.printed(cards.titles.key(entry.name, filter(None, entry.details.split("|"))))
        return replace(entry, cost=printed.cost, group=_GROUPS.get(printed.type, _NO_TYPE))
    return entry


def with_totals(cards: Cards, report: Report, fewest: int, most: int) -> Report:
    meter = Meter("Cards", report.count, fewest, is_met=fewest <= report.count <= most)
    return replace(report, entries=[_costed(cards, entry) for entry in report.entries], meters=[meter])
