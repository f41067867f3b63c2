"""What the sources say of the column's cards, beyond the rulebook's worked examples."""

import pytest

import tablejudge
from tablejudge import Refusal

RESOURCES = ["Wren"] * 4


def play(position, *orders):
    """Each order is given by whoever is asked."""
    match = tablejudge.start("vs", seed=1, position=position)
    for order in orders:
        match.play(match.waiting()[0], order)
    return match


def test_a_character_that_poison_ivy_stuns_neither_recovers_nor_is_kod():
    position = {"primary": "blue", "red": {"front": ["Kestrel"]}, "blue": {"front": ["Poison Ivy"]}}
    view = play(position, "attack Poison Ivy at Kestrel", *["pass"] * 10).view(None)
    assert (view["turn"], view["red"]["front"][0]["stunned"]) == (2, True)


def test_doomstadt_counts_as_dr_doom():
    def position(up):
        row = [{"card": "Doomstadt", "up": up}, *RESOURCES]
        return {"red": {"hand": ["Reign of Terror"], "resources": row}, "blue": {"front": ["Kestrel"]}}

    assert "play Reign of Terror" in play(position(True)).options("red")
    assert "play Reign of Terror" not in play(position(False)).options("red")


def test_the_diabolic_genius_stops_plot_twists_from_the_hand_but_not_from_the_row():
    red = {"hand": ["Common Cause"], "resources": ["Common Cause"]}
    match = play({"red": red, "blue": {"front": ["Dr. Doom, Diabolic Genius"]}})
    assert match.options("red") == ["pass", "play #1"]


def test_sabretooth_cannot_be_his_own_discard():
    red = {"hand": ["Sabretooth", "Wren"], "resources": RESOURCES}
    with pytest.raises(Refusal, match="CR-30"):
        play({"step": "recruit", "red": red}, "recruit Sabretooth")
    red["hand"].append("Rogue")
    match = play({"step": "recruit", "red": red}, "recruit Sabretooth paying Rogue")
    assert match.view(None)["red"]["pile"] == ["Rogue, Anna Raven"]


def test_a_boosted_dove_brings_hawk_and_together_they_deal_six():
    red = {"hand": ["Dove"], "resources": RESOURCES[:3], "library": ["Hawk"]}
    match = play({"step": "recruit", "red": red}, "recruit Dove boost", *["pass"] * 4, "choose Hawk")
    assert sum(thing["atk"] for thing in match.view(None)["red"]["front"]) == 6


def test_quicksilver_readies_only_once_a_turn():
    red = {"front": [{"card": "Quicksilver", "exhausted": True}], "hand": RESOURCES}
    match = play({"red": red}, "use Quicksilver paying Wren paying Wren", "pass", "pass")
    assert match.options("red") == ["pass", "attack #1"]
