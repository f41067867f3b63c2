"""What a title says, and how a deck line finds its card."""

import pytest

from tablejudge.games.vs.model.pack import Printed, described, details_of, is_army, parts_of

HERO, TWIST = Printed(type="character"), Printed(type="plot twist")


@pytest.mark.parametrize(
    ("title", "printed", "parts"),
    [
        ("Moth", HERO, ("Moth", "", ())),
        ("Ada Vane ◊ Moth, Lamplighter * Exile", HERO, ("Ada Vane", "Moth", ("Lamplighter", "Exile"))),
        ("Ada Vane <> Moth - Lamplighter", HERO, ("Ada Vane", "Moth", ("Lamplighter",))),
        ("Moth, Old, Tired | character | cost 1", HERO, ("Moth", "", ("Old, Tired",))),
        ("Bent, but Unbroken", Printed(name="Bent, but Unbroken"), ("Bent, but Unbroken", "", ())),
        ("Ready, Set, Team-Up", Printed(name="Ready, Set"), ("Ready, Set", "", ("Team-Up",))),
        ("Unit 9 - B ◊ Tin", Printed(name="Unit 9 - B"), ("Unit 9 - B", "Tin", ())),
        ("Mothman, Elder", Printed(name="Moth"), ("Mothman", "", ("Elder",))),
        ("Tin Guard Army", HERO, ("Tin Guard", "", ("Army",))),
        ("Tin Guard", Printed(teams=("Army",)), ("Tin Guard", "", ("Army",))),
        ("Paper Army", TWIST, ("Paper Army", "", ())),
    ],
)
def test_a_title_is_a_name_an_identity_and_versions(title, printed, parts):
    assert parts_of(title, printed) == parts


def test_army_is_a_whole_version():
    assert is_army("Tin Guard, Army * Foundry", HERO)
    assert not is_army("Moth, Leader of the Paper Army", HERO)


def test_a_deck_line_can_say_all_that_a_pack_does():
    card = Printed(
        name="Bent, but Unbroken",
        type="character",
        cost=2,
        atk=3,
        defense=1,
        traits=("Mental", "Energy"),
        keywords=("concealed optional", "willpower 2"),
    )
    assert described(details_of(card).split("|")) == card
