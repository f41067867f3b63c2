"""What the sources say of the column's cards, beyond the rulebook's worked examples."""

from itertools import groupby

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
    view = play(position, "attack Poison Ivy at Kestrel", *["pass"] * 10, "recover Kestrel").view(None)
    assert (view["turn"], view["red"]["front"][0]["stunned"]) == (2, True)


def test_doomstadt_counts_as_dr_doom():
    def position(up):
        test = "Decree | plot twist | cost 0 | text Play only if you control Dr. Doom.\nDraw a card."
        return {"red": {"hand": [test], "resources": [{"card": "Doomstadt", "up": up}]}}

    assert "play Decree" in play(position(True)).options("red")
    assert "play Decree" not in play(position(False)).options("red")


@pytest.mark.parametrize(
    ("front", "plays"),
    [
        (["Dr. Doom, Diabolic Genius"], ["play Shared Lantern", "play #1"]),
        (["Dr. Doom, Diabolic Genius", "Marionette"], ["play #1"]),
        (["Dr. Doom, Victor Von Doom", "Marionette"], ["play Shared Lantern"]),
    ],
)
def test_dr_doom_with_a_follower_stops_plot_twists_from_one_place(front, plays):
    red = {"hand": ["Shared Lantern"], "resources": ["Shared Lantern"]}
    assert play({"red": red, "blue": {"front": front}}).options("red") == ["pass", *plays]


def test_reign_of_terror_needs_a_dr_doom_who_was_recruited_this_turn():
    red = {"hand": ["Dr. Doom, Diabolic Genius", "Reign of Terror"], "resources": RESOURCES}
    position = {"step": "recruit", "red": red, "blue": {"front": ["Kestrel"]}}
    assert "play Reign of Terror" not in play(position).options("red")
    assert "play Reign of Terror" in play(position, "recruit Dr. Doom", "pass", "pass").options("red")


def test_the_mad_hatter_gives_back_what_he_took_when_recovery_starts():
    red = {"front": ["Mad Hatter"], "resources": ["Wren"]}
    match = play({"step": "recruit", "red": red, "blue": {"front": ["Kestrel"]}}, "use Mad Hatter at Kestrel")
    sizes = []
    while match.state.turn == 1:
        match.play(match.waiting()[0], "pass")
        sizes.append(len(match.view(None)["red"]["front"]))
    assert [size for size, _ in groupby(sizes)] == [1, 2, 1]


def test_no_bundled_card_is_manual_and_no_real_one_has_a_house_value():
    cards = tablejudge.start("vs").game.cards
    assert not [title for title in cards.pack.cards if cards[title].manual]
    real = [card for card in cards.pack.cards.values() if card.origins]
    assert {card.origin(field) for card in real for field in ("cost", "text")} == {"community"}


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
    red = {"front": [{"card": "Quicksilver", "exhausted": True}], "hand": ["Rogue", "Rogue"]}
    match = play({"red": red}, "use Quicksilver paying Rogue", "pass", "pass")
    assert match.options("red") == ["pass", "attack #1"]
