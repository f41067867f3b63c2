"""What the pack offers: missions, forces, units and cards."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.drafts import Reading
from tablejudge.core.events import Seat
from tablejudge.core.list_catalogue import ListCatalogue
from tablejudge.core.lists import Report
from tablejudge.core.parts import Contents
from tablejudge.games.bpre.interface import forces
from tablejudge.games.bpre.interface.catalogue import PARTS, catalogue
from tablejudge.games.bpre.interface.map_editor import read_map
from tablejudge.games.bpre.interface.ready_forces import ready
from tablejudge.games.bpre.model.pack import Card, Profile, Rules, Settings
from tablejudge.games.bpre.model.state import QRF, SEATS


class Stock(Struct, frozen=True):
    """What the force builder offers. `groups` are the headings under which units may go."""

    units: dict[str, Profile]
    upgrades: dict[str, list[str]]
    attributes: dict[str, str]
    cards: dict[str, Card]
    groups: list[str]


class BpreContents(Contents):
    list_parts = PARTS
    how_lists_play: ClassVar[Mapping[str, str]] = {
        "Scorch raid team": "Five well-armoured experts, with frags and a machine gun.",
        "Nitto section": "Six riflemen. Half are fast, and one breaches doors.",
        "Compound guard": "Eleven cheap fighters who win by numbers and ambush.",
        "SPEAR detachment": "Five specialists, with a marksman and a drone swarm.",
    }

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def choices(self) -> Mapping[str, Sequence[str]]:
        return {"mission": list(self.rules.pack.missions)}

    @cached_property
    def _ready(self) -> dict[Seat, dict[str, str]]:
        return {seat: ready(self.rules, seat) for seat in SEATS}

    def ready_lists(self, seat: Seat) -> Mapping[str, str]:
        return self._ready[seat]

    def list_stock(self, seat: Seat) -> Stock:
        rules, mission = self.rules, self.rules.mission
        waves = [*range(len(mission.lines) + 1), *([QRF] if mission.qrf and seat == "defender" else [])]
        return Stock(
            rules.units,
            {kind: forces.upgrades_for(rules, kind) for kind in rules.units},
            rules.pack.attributes,
            {name: card for name, card in rules.cards.items() if card.kind == "intervention"},
            list(map(forces.group, waves)),
        )

    def catalogue(self, seat: Seat | None) -> ListCatalogue:
        return catalogue(self.rules)

    def check_list(self, text: str, seat: Seat | None = None) -> Report:
        """Away from a table, a force whose first line names a mission is checked for that mission."""
        named = forces.mission_named(self.rules, text) if seat is None else None
        if not named:
            return forces.check(self.rules, text, seat)
        report = forces.check(Rules(Settings(named), self.rules.pack), text, seat)
        return replace(report, options={"mission": named})

    def read_draft(self, name: str, draft: dict[str, Any]) -> tuple[Reading, str]:
        return read_map(self.rules.pack, name, draft)

    def glossary(self) -> Mapping[str, str]:
        def unit(profile: Profile) -> str:
            hit = ", ".join(f"{clear}/{obstructed}" for clear, obstructed in profile.hit)
            save = f"saves on {profile.save}+ ({profile.origin('save')})" if profile.save else "has no save"
            numbers = f"Hits on {hit} by range, clear/obstructed ({profile.origin('hit')}), and {save}."
            attributes = ", ".join(profile.attributes)
            return f'{profile.faction}, {profile.cost} CP, Move {profile.move:g}". {numbers} {attributes}.'

        cards = {name: f"{card.kind.title()} card. {card.text}" for name, card in self.rules.cards.items()}
        return {name: unit(profile) for name, profile in self.rules.units.items()} | cards
