"""The pack's figures, for the list builder."""

from tablejudge.core.list_catalogue import CatalogueItem, ListCatalogue, Part
from tablejudge.games.attacktix.model.cards import card
from tablejudge.games.attacktix.model.pack import Kind, Rules

PARTS = (Part("", "Squad"), Part("backups", "Backups"))


def _item(rules: Rules, kind: Kind) -> CatalogueItem:
    model, shown, weapon = kind.model, card(kind), kind.weapon
    attack = "No attack" if weapon is None else "Striker" if weapon.strikes else "Launcher"
    facts = [f"{model.affiliation} {model.rank}".strip(), f"speed {model.speed}", model.weapon or "no attack"]
    facts += ["flies"] * model.flies + [model.edition] * (model.edition != "black")
    facets: dict[str, tuple[str, ...]] = {
        "Attack": (attack,),
        "Points": (str(kind.points),),
        "Class": (model.rank,),
        "Affiliation": (model.affiliation,) if model.affiliation else (),
        "Power": tuple(name for name in (model.power, model.effect) if name and rules.powers),
    }
    build = kind.build
    return CatalogueItem(
        kind.title,
        "",
        {part.key: kind.points for part in PARTS},
        " \u00b7 ".join(facts),
        "\n".join(filter(None, (shown.power, shown.effect))) if rules.powers else "",
        facets,
        house=shown.house,
        art={"colour": model.colour, "height": build.height, "girth": build.girth, "base": build.base},
    )


def catalogue(rules: Rules) -> ListCatalogue:
    return ListCatalogue(
        [_item(rules, kind) for kind in rules.kinds.values()],
        "Figures",
        facets=("Attack", "Points", "Class", "Affiliation", "Power"),
        unit="pts",
        options=("mode", "points", "tournament"),
    )
