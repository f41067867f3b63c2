"""The form in which a player copies out a figure of their own."""

import re
from typing import Any, get_args

from msgspec import Struct, field, inspect

from tablejudge.core.drafts import Finding, Reading, dotted, field_faults, pack_text
from tablejudge.core.errors import either
from tablejudge.core.lists import fold
from tablejudge.core.text import convert
from tablejudge.games.attacktix.model.cards import card
from tablejudge.games.attacktix.model.pack import Edition, Effect, Kind, Model, Pack, Power, Rank

_SHAPE = inspect.type_info(Model)
_LABELS = {
    "on": "the names in the power",
    "count": "the power's count",
    "whites": "white slots",
    "needs": "the name in the effect",
    "label": "the name on the base",
}
_HOUSE = ("build", "colour")
"""No toy states these."""


class FigureForm(Struct, frozen=True, forbid_unknown_fields=True):
    """As typed. `printed` is whether the values are copied from a real figure."""

    points: str = ""
    speed: str = ""
    rank: str = field(default="Trooper", name="class")
    affiliation: str = ""
    label: str = ""
    build: str = "medium"
    weapon: str = ""
    power: str = ""
    on: str = ""
    count: str = "1"
    whites: str = ""
    effect: str = ""
    needs: str = ""
    flies: bool = False
    edition: str = "black"
    colour: str = "#b9bcc4"
    printed: bool = True


class FormChoices(Struct, frozen=True):
    blank: FigureForm = FigureForm()
    classes: tuple[str, ...] = get_args(Rank)
    powers: tuple[str, ...] = get_args(Power)
    effects: tuple[str, ...] = get_args(Effect)
    editions: tuple[str, ...] = get_args(Edition)


def _words(typed: str) -> str:
    return "" if fold(typed) in ("", "none", "na") else " ".join(typed.split())


def _number(typed: str) -> int | str:
    return int(typed) if re.fullmatch(r"\s*[0-9]{1,6}\s*", typed) else typed


def _values(form: FigureForm) -> dict[str, Any]:
    """Every field, so that nothing is left over from a bundled figure of the same name."""
    power, effect = _words(form.power) or None, _words(form.effect) or None
    values = {
        "points": _number(form.points),
        "speed": _number(form.speed),
        "class": form.rank,
        "affiliation": _words(form.affiliation),
        "label": _words(form.label),
        "build": form.build,
        "weapon": _words(form.weapon),
        "power": power,
        "on": list(filter(None, map(_words, re.split("[,;]", form.on)))) if power else [],
        "count": _number(form.count.strip() or "1") if power else 1,
        "effect": effect,
        "needs": _words(form.needs) if effect else "",
        "flies": form.flies,
        "edition": form.edition,
        "colour": form.colour,
    }
    return values | ({"whites": _number(form.whites)} if power and form.whites.strip() else {})


def read_figure(pack: Pack, name: str, draft: dict[str, Any]) -> tuple[Reading, str]:
    form = convert(draft, FigureForm, "the figure")
    values, warnings = _values(form), []
    title = next((ours for ours in pack.figures if fold(ours) == fold(name)), name)
    origins = {key: "official" if form.printed else "house" for key in values if key not in _HOUSE}
    written = {key: "none" if value is None else value for key, value in values.items()}
    text = pack_text({"game": "attacktix", "figures": {title: written | {"origins": origins}}})
    problems = [
        Finding(f"{_LABELS.get(str(path[0]), path[0])} {must}", dotted(path[:1]))
        for path, must in field_faults(values, _SHAPE)
    ]
    for key, known in ("build", [*pack.builds]), ("weapon", ["", *pack.weapons]):
        if values[key] not in known:
            problems.append(Finding(f"the {key} must be {either(each or 'none' for each in known)}", key))
    if problems:
        return Reading(problems=problems), text
    if ours := pack.figures.get(title):
        warnings.append(Finding(f"at your tables, this takes the place of the host's {title}"))
        values.setdefault("whites", ours.whites)
        origins.setdefault("whites", ours.origin("whites"))
    model = convert(values | {"origins": origins}, Model, "the figure")
    summary = f"{model.affiliation} {model.rank}, {model.points} points".strip()
    return Reading(summary, warnings=warnings, preview=card(Kind(title, model, pack))), text
