"""A figure that its owner has copied out."""

import pytest

from tablejudge.games.attacktix.model.cards import card
from tablejudge.match.setup import make_setup, pack_overlays

KIT = {"points": "20", "speed": " 12", "class": "Warrior", "affiliation": "Jedi", "weapon": "club"}


def read(name, typed):
    return make_setup("attacktix", {}).rules().contents.read_draft(name, KIT | typed)


def played(name="Kit", **typed):
    """The figure as a table has it from the form's file."""
    reading, text = read(name, typed)
    rules = make_setup("attacktix", {}, pack_overlays({"file": text})["attacktix"]).rules().rules
    at_table = card(rules.kinds[rules.catalogue.title(name)])
    assert (at_table.power, at_table.house) == (reading.preview.power, reading.preview.house)
    return at_table


def test_count_effect_and_flight_are_kept():
    typed = {"power": "Recruit", "on": "Jedi, Clone", "count": "2", "whites": "9", "flies": True}
    model = played(**typed, effect="Rage", needs="Sith").model
    assert (model.on, model.count, model.whites) == (("Jedi", "Clone"), 2, 9)
    assert (model.effect, model.needs, model.flies) == ("Rage", "Sith", True)


@pytest.mark.parametrize("none", ["", "none", "None"])
def test_none_clears_what_a_bundled_figure_of_that_name_has(none):
    model = played("battle droid", weapon=none, power=none, affiliation=none).model
    assert (model.weapon, model.power, model.on, model.count, model.affiliation) == ("", None, (), 1, "")


def test_only_values_that_were_not_copied_from_the_toy_are_house_values():
    assert played(power="Jam", whites="4").house == ()
    assert played(power="Jam").house == ("whites",)
    assert played(printed=False).house == ("points", "speed", "class", "affiliation", "weapon")


def test_every_fault_is_named_at_once():
    reading, _ = read("Kit", {"points": "25", "speed": "-3", "power": "Jam", "whites": "lots"})
    assert [problem.message for problem in reading.problems] == [
        "points must be a multiple of 10 from 10 to 500",
        "speed must be a whole number from 1 to 20",
        "white slots must be a whole number from 0 to 25",
    ]
