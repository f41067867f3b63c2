"""The pack's cards and decks, and reading and checking a player's deck (CR-01 to CR-03)."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.events import Seat
from tablejudge.core.list_catalogue import ListCatalogue, Part
from tablejudge.core.list_reader import Headings, read_list
from tablejudge.core.lists import Line, Problem, Report, fold
from tablejudge.core.parts import CardReading, Contents, Imported
from tablejudge.core.rows import shortened
from tablejudge.games.vs.interface.catalogue import catalogue, status, with_totals
from tablejudge.games.vs.interface.collection import import_cards
from tablejudge.games.vs.interface.needed_cards import needed_cards
from tablejudge.games.vs.interface.readings import read_card, values_of
from tablejudge.games.vs.model.cards import Card, Cards
from tablejudge.games.vs.model.pack import details_of, is_army, title_of

FEWEST, MOST, COPIES = 60, 300, 4
SMALL_PACK = 500
_HEADINGS = Headings(
    groups="characters?|chars|plottwists?|plots|twists|pts?|ongoing|non|locations?|equipments?|resources"
    "|drops?|cost|turn|(one|two|three|four|five|six|seven|eight|nine)(drops?|cost)"
)


class Stock(Struct):
    """A pack's card, for the deck builder."""

    title: str
    details: str


def read_deck(cards: Cards, text: str) -> Counter[str]:
    lines, _ = read_list(text, cards.titles.catalogue, _HEADINGS)
    return Counter({cards.titles.key(line.name, line.details): line.count for line in lines})


def _most_copies(cards: Cards, key: str) -> int:
    """A card's own text may set its limit. Army is a version (CR-03, VL-43)."""
    return cards[key].text.copies or (MOST if is_army(title_of(key), cards.printed(key)) else COPIES)


def faults(cards: Cards, deck: Counter[str], count: int) -> list[Problem]:
    problems = [
        Problem("CR-02", f"{title_of(key)} is there {copies} times, and the limit is {limit}")
        for key, copies in deck.items()
        if copies > (limit := _most_copies(cards, key))
    ]
    if not FEWEST <= count <= MOST:
        wanted = f"at least {FEWEST}" if count < FEWEST else f"no more than {MOST} here"
        problems.insert(0, Problem("CR-01", f"the deck has {count} cards, and needs {wanted}"))
    return problems


def check_deck(cards: Cards, text: str) -> Report:
    entries, problems, manual, blank = [], [], 0, 0
    deck: Counter[str] = Counter()
    lines, notes = read_list(text, cards.titles.catalogue, _HEADINGS)
    for line in lines:
        entry = cards.titles.catalogue.entry(line)
        try:
            card = cards[cards.titles.key(line.name, line.details)]
        except BadInput as error:
            entries.append(replace(entry, details=" | ".join(line.details)))
            problems.append(Problem("VS-H10", f"{quote(line.name)}: {error}"))
            continue
        manual += line.count if card.manual or not card.kind else 0
        blank += 0 if card.kind else line.count
        entry, note = replace(entry, details=card.key.partition("|")[2].strip()), _note(card, line)
        if len(fitting := cards.titles.catalogue.titles(line.name)) > 1:
            entry = replace(entry, note=f"{len(fitting)} cards have this name; {entry.note}")
        if card.kind:
            entries.append(replace(entry, note=note, suggestions=()))
        else:
            entries.append(replace(entry, note="; ".join(filter(None, [note, entry.note])), lacks=note))
        deck[card.key] += line.count
    notes += _taken(cards, [entry.name for entry in entries if entry.known], text)
    count = sum(entry.count for entry in entries)
    problems = faults(cards, deck, count) + problems
    parts = {"cards": count, "played by hand": manual, "without stats so far": blank}
    summary = ", ".join(f"{number} {what}" for what, number in parts.items() if number or what == "cards")
    return Report(count, entries, problems, f"{summary}.", notes)


def _taken(cards: Cards, titles: list[str], text: str) -> list[str]:
    """What was assumed. Nobody writes out the version of other cards than characters."""
    written = fold(text)
    completed = [t for t in titles if cards.printed(t).type == "character" and fold(t) not in written]
    notes = [f"A line is taken as {_named(title)}, the only card that fits it." for title in completed]
    for title in titles:
        if others := cards.titles.other_versions(title):
            rest = either(map(_named, others[:6]))
            notes.append(f"{_named(title)} is taken as the card of exactly that title, not {rest}.")
    return shortened(notes)


def _named(title: str) -> str:
    return quote(title, 120)


def _note(card: Card, line: Line) -> str:
    if not card.kind:
        return f"needs its {either(card.printed.missing(), 'and')}" if line.details else "needs its stats"
    if line.details and "|" not in card.key:
        return "the pack's values are used, not those on this line"
    if card.stopped:
        return f"manual: the grammar stops at {quote(card.stopped)}"
    return "manual" if card.manual else ""


class VsContents(Contents):
    list_parts = (Part("", "Deck"),)
    how_lists_play: ClassVar[Mapping[str, str]] = {
        "Rust Rats rush": "Cheap attackers who hit early. The simplest to learn.",
        "Skywatch curve": "A stronger flier every turn, with tricks to protect them.",
        "Doom control": "Stall and disrupt, then win with the biggest villains.",
        "Titans team attack": "Small heroes who gang up to bring down big ones.",
    }

    def __init__(self, cards: Cards) -> None:
        self.cards = cards

    def ready_lists(self, seat: Seat) -> Mapping[str, str]:
        """Blue's default is the second deck, so that a game with no options is not a mirror."""
        ready = list(self.cards.pack.decks.items())
        return dict(ready if seat == "red" else ready[1:] + ready[:1])

    def list_stock(self, seat: Seat) -> list[Stock]:
        return [Stock(title, details_of(card)) for title, card in self.cards.pack.cards.items()]

    def check_list(self, text: str, seat: Seat | None = None) -> Report:
        return with_totals(self.cards, check_deck(self.cards, text), FEWEST, MOST)

    def catalogue(self, seat: Seat | None) -> ListCatalogue:
        return catalogue(self.cards, COPIES)

    def status(self, name: str) -> str:
        return status(self.cards, name)

    def card_names(self, overlays: Sequence[Mapping[str, Any]] = ()) -> Sequence[str]:
        given = {fold(title) for overlay in overlays for title in overlay.get("cards", ())}
        return [title for title in self.cards.pack.cards if not overlays or fold(title) in given]

    def read_card(self, name: str) -> CardReading:
        return read_card(self.cards, name)

    def line_details(self, name: str) -> str:
        return details_of(self.cards.pack.cards[name])

    def needed(self, words: Set[str]) -> Mapping[str, Set[str]]:
        if len(self.cards.pack.cards) <= SMALL_PACK:
            return {}
        ready = {key for text in self.cards.pack.decks.values() for key in read_deck(self.cards, text)}
        return {"cards": needed_cards(self.cards, {*words, *ready})}

    def import_cards(self, text: str) -> Imported:
        return import_cards(self.cards, text)

    def glossary(self) -> Mapping[str, str]:
        entries = {}
        for title, card in self.cards.pack.cards.items():
            entries[title] = f"{values_of(card)}. {' '.join(card.text.splitlines())}".strip()
        return entries
