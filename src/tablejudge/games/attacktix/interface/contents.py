"""What the pack offers."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from msgspec import Struct

from tablejudge.core.drafts import Reading
from tablejudge.core.events import Seat
from tablejudge.core.list_catalogue import ListCatalogue
from tablejudge.core.lists import Report
from tablejudge.core.parts import Contents
from tablejudge.games.attacktix.interface.catalogue import PARTS, catalogue
from tablejudge.games.attacktix.interface.figure_form import read_figure
from tablejudge.games.attacktix.interface.ready_squads import ready
from tablejudge.games.attacktix.interface.squad_lists import check
from tablejudge.games.attacktix.model.cards import POWER_TEXTS, Card, card, describe
from tablejudge.games.attacktix.model.pack import Rules


class Stock(Struct, frozen=True):
    """What a squad can be built from. `points` and `backups` are 0 where they play no part."""

    cards: dict[str, Card]
    points: int
    backups: int
    builds: tuple[str, ...]
    weapons: tuple[str, ...]
    powers: tuple[str, ...]
    powered: bool


class Squads(Contents):
    list_parts = PARTS
    how_lists_play: ClassVar[Mapping[str, str]] = {
        "Rebel Rescue": "Quick heroes who hit back and rally when they fall.",
        "Droid Army": "A slow firing line, with more droids waiting behind it.",
        "Wookiee Warband": "Brawlers. Topple one, and the others may charge.",
        "Mutants and Machines": "Fast mutants escort a robot that can transform.",
    }

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @cached_property
    def _ready(self) -> list[tuple[str, str]]:
        return list(ready(self.rules).items())

    def ready_lists(self, seat: Seat) -> Mapping[str, str]:
        first = self.rules.seats.index(seat)
        return dict(self._ready[first:] + self._ready[:first])

    def list_stock(self, seat: Seat) -> Stock:
        rules, points = self.rules, 0 if self.rules.mode == "quick" else self.rules.settings.points
        cards = {title: card(kind) for title, kind in rules.kinds.items()}
        weapons = tuple(name for name in rules.pack.weapons if name != "turret")
        backups = points // 2 if rules.mode == "master" else 0
        return Stock(cards, points, backups, (*rules.pack.builds,), weapons, (*POWER_TEXTS,), rules.powers)

    def catalogue(self, seat: Seat | None) -> ListCatalogue:
        return catalogue(self.rules)

    def check_list(self, text: str, seat: Seat | None = None) -> Report:
        return check(self.rules, text)

    def read_draft(self, name: str, draft: dict[str, Any]) -> tuple[Reading, str]:
        return read_figure(self.rules.pack, name, draft)

    def glossary(self) -> Mapping[str, str]:
        return {title: describe(kind) for title, kind in self.rules.kinds.items()}
