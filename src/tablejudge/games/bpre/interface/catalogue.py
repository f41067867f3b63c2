"""The pack's units and Intervention cards, for the list builder."""

from itertools import combinations

from tablejudge.core.list_catalogue import CatalogueItem, ListCatalogue, Part, Variant
from tablejudge.games.bpre.interface import forces
from tablejudge.games.bpre.model.pack import Card, Rules
from tablejudge.games.bpre.model.state import QRF

_WAVES = (0, 1, 2, 3, QRF)
PARTS = (*(Part(forces.part_key(wave), forces.group(wave)) for wave in _WAVES), Part(forces.CARDS, "Cards"))


def _costs(rules: Rules, kind: str, upgrades: tuple[str, ...]) -> dict[str, int | None]:
    squads = (forces.Squad(1, kind, upgrades, wave) for wave in _WAVES)
    return {forces.part_key(squad.wave): forces.cost(rules, squad) for squad in squads}


def _unit(rules: Rules, kind: str) -> CatalogueItem:
    profile, upgrades = rules.units[kind], forces.upgrades_for(rules, kind)
    sets = [each for size in range(len(upgrades)) for each in combinations(upgrades, size + 1)]
    hit = ", ".join(f"{clear}/{obstructed}" for clear, obstructed in profile.hit)
    save = f"save {profile.save}+" if profile.save else "no save"
    text = [", ".join(profile.attributes), f"Hits on {hit} by range, clear/obstructed."]
    text += [f"{name}: {rules.pack.attributes[name]}" for name in profile.attributes]
    return CatalogueItem(
        kind,
        "",
        _costs(rules, kind, ()),
        " \u00b7 ".join([profile.faction, f'move {profile.move:g}"', save, *["limited"] * profile.limited]),
        "\n".join(filter(None, text)),
        {"Type": ("Unit",), "Faction": (profile.faction,), "Attribute": profile.attributes},
        tuple(Variant(forces.with_upgrades(kind, each), each, _costs(rules, kind, each)) for each in sets),
        house=tuple(name for name in ("cost", "move", "hit", "save") if profile.origin(name) == "house"),
    )


def _card(name: str, card: Card, factions: tuple[str, ...]) -> CatalogueItem:
    facts = f"Intervention \u00b7 {card.faction} only" if card.faction else "Intervention"
    facets = {"Type": ("Card",), "Faction": (card.faction,) if card.faction else factions}
    return CatalogueItem(name, "", {forces.CARDS: None}, facts, card.text, facets, most=1)


def catalogue(rules: Rules) -> ListCatalogue:
    factions = tuple(dict.fromkeys(profile.faction for profile in rules.units.values()))
    cards = [_card(name, card, factions) for name, card in rules.cards.items() if card.kind == "intervention"]
    return ListCatalogue(
        [*(_unit(rules, kind) for kind in rules.units), *cards],
        "Units",
        facets=("Type", "Faction", "Attribute"),
        unit="CP",
        options=("mission",),
    )
