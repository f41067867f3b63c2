import json
from random import Random

import pytest

import tablejudge
from tablejudge import Refusal
from tablejudge.core.errors import BadInput
from tablejudge.games.vs import Vs
from tablejudge.match.conformance import check_game
from tablejudge.match.replay import replay_json

TOAD = "Toad | character | cost 1 | 1/1"


def hosted(**keywords):
    """A match with the standing orders that a hosted table starts with."""
    match = tablejudge.start("vs", seed=3, **keywords)
    for seat in match.seats:
        for order in Vs.standing_orders:
            if order.usual:
                match.play(seat, f"standing {order.name}")
    return match


def test_a_quiet_turn_takes_six_clicks_or_fewer():
    half = {"front": ["Kestrel", "Nimbus"], "resources": ["Wren"] * 3, "hand": ["Rabbit Punch"]}
    match = hosted(position={"step": "recovery", "red": half, "blue": half})
    clicks = []
    while match.view(None)["turn"] == 2:
        clicks += match.waiting()
        match.play(clicks[-1], "pass")
    assert 0 < clicks.count("red") <= 6
    assert 0 < clicks.count("blue") <= 6


def test_holding_priority_and_always_stopping():
    position = {"red": {"hand": ["Shared Lantern"] * 2, "resources": ["Wren"], "front": ["Wren"]}}
    match = hosted(position=position)
    match.play("red", "standing hold priority")
    match.play("blue", "standing stop recovery")
    match.play("red", "play Shared Lantern")
    assert match.waiting() == ["red"]
    for seat in ("red", "blue", "red"):
        match.play(seat, "pass")
    assert (match.view(None)["step"], match.waiting()) == ("recovery", ["blue"])


def test_a_card_that_goes_to_a_hand_cannot_be_followed_by_its_id():
    red = {"hand": ["Recall | plot twist | cost 0 | text Return target character to its owner's hand."]}
    blue = {"front": ["Kestrel"], "hand": ["Wren"]}
    match = tablejudge.start("vs", position={"step": "resource", "primary": "blue", "red": red, "blue": blue})
    for seat, order in [
        ("blue", "pass"),
        ("red", "play Recall at #1"),
        ("red", "pass"),
        ("blue", "pass"),
    ]:
        match.play(seat, order)
    twin = type(match).loads(match.dumps())
    match.play("blue", "resource Kestrel")
    twin.play("blue", "resource Wren")
    assert (match.view("red"), match.log("red")) == (twin.view("red"), twin.log("red"))


def test_a_players_own_card_is_secret_until_played_and_then_manual_for_both():
    match = tablejudge.start("vs", seed=1, lists={"red": "60 Toad, Army"})
    while (match.view(None)["step"], match.view(None)["primary"]) != ("resource", "red"):
        match.play(match.waiting()[0], match.options(match.waiting()[0])[0])
    for seat, order in [("red", "resource Toad"), ("red", "pass"), ("blue", "pass")]:
        match.play(seat, order)
    with pytest.raises(Refusal, match="no stats yet"):
        match.play("red", "recruit Toad")
    match.play("red", "define Toad, Army | character | cost 1 | 2/1")
    assert "Toad" not in json.dumps([match.view("blue"), match.log("blue")])
    match.play("red", "recruit Toad")
    [face] = [face for face in match.view("blue")["cards"].values() if face["title"] == "Toad, Army"]
    assert (face["atk"], face["manual"], face["own"]) == (2, True, True)


@pytest.mark.parametrize(
    "sentence",
    [
        "reveal #2",
        "KO #2",
        "turn all face-down resources face up",
        "gain control of #2",
        "your opponent reveals their hand",
        "your opponent discards a card at random",
        "look at your opponent's hand",
        "your opponent puts the top card of their deck into their KO'd pile",
    ],
)
def test_nothing_done_by_hand_uncovers_a_secret_without_consent(sentence):
    blue = {"resources": ["Slag"], "hand": ["Slag"], "top": ["Slag"]}
    for answer in ("no", "yes"):
        match = tablejudge.start("vs", position={"red": {"front": [TOAD]}, "blue": blue})
        match.play("red", f"do {sentence}")
        match.play("blue", answer)
        assert ("Slag" in json.dumps([match.view("red"), match.log("red")])) == (answer == "yes")


def test_hindsight_shows_no_card_that_was_not_played():
    blue = {
        "endurance": 0,
        "hand": ["Slag", "Fuse"],
        "resources": ["Skid"],
        "top": ["Soot"],
        "library": ["Wick"],
    }
    match = tablejudge.start("vs", position={"step": "resource", "initiative": "blue", "blue": blue})
    match.play("blue", "resource Fuse")
    while not match.result:
        match.play(match.waiting()[0], "pass")
    for seat, shown in [("red", False), (None, False), ("blue", True)]:
        download = replay_json(match.dumps(), seat).decode()
        assert [name in download for name in ("Slag", "Fuse", "Skid", "Soot")] == [shown] * 4
        assert "Wick" not in download


def test_actions_by_hand():
    red = {"front": [TOAD], "library": ["Slag", "Wren"]}
    match = tablejudge.start("vs", position={"red": red, "blue": {"front": ["Kestrel"]}})
    match.play("red", "do #2 gets +3 ATK and has range while #1 remains in play")
    match.play("red", "do put two counters on #2, exhaust #2 and gain control of #2")
    kestrel = match.view("blue")["red"]["front"][1]
    assert (kestrel["atk"], kestrel["exhausted"], kestrel["counters"]) == (5, True, ["counter"] * 2)
    match.play("red", "do search your deck for a card")
    match.play("blue", "yes")
    match.play("red", "choose Slag")
    assert (match.view("red")["red"]["hand"], "Slag" in str(match.log("blue"))) == (
        ["Slag, Furnace Heart"],
        False,
    )
    match.play("red", "do put #1 on top of your deck")
    assert match.view("red")["red"]["front"][0]["atk"] == 2


@pytest.mark.parametrize(
    "position",
    [
        {"red": {"front": ["Rabbit Punch"]}},
        {"red": {"front": ["Kestrell"]}},
        {"red": {"front": [{"card": "Wren", "column": 1}] * 2}},
        {"red": {"endurance": 10**9}},
        {"attack": {"attackers": [4], "stage": "begun"}},
        {"chain": [{"link": {"side": 0, "kind": "power", "card": "Wren", "power": 5, "stage": "ready"}}]},
        {"asking": "effect"},
        {"step": "recovery", "primary": "blue"},
    ],
)
def test_an_impossible_position_is_refused(position):
    with pytest.raises(BadInput):
        tablejudge.start("vs", position=position)


@pytest.mark.parametrize("keywords", Vs.trials[1::3])
def test_what_is_remembered_between_steps_is_never_stale(keywords):
    match, rng, chance = tablejudge.start("vs", **keywords), Random(1), tablejudge.Chance(1)
    game = match.game
    for _ in range(3):
        state = game.start(
            {seat: game.contents.ready_lists(seat)[name] for seat, name in keywords["lists"].items()},
            chance,
            None,
        )
        while seats := game.waiting(state):
            options = game.options(state, seats[0])
            assert options == game.options(game.copy(state), seats[0])
            game.apply(state, seats[0], rng.choice(options), chance)


def test_conformance_with_manual_and_blank_cards():
    deck = """30 Toad, Army | character | cost 1 | 15/1
        4 Trick | plot twist | cost 1
        4 Den | location | 1
        22 Blank, Army"""
    assert check_game("vs", {"lists": {"red": deck, "blue": deck}}, seed=0, share=0.2).result


def test_standing_orders_leave_time_for_a_card_that_costs_nothing():
    match = hosted(
        position={"step": "recruit", "red": {"hand": ["Scrap Rat", "Rivet Gun"], "resources": ["Wren"]}}
    )
    match.play("red", "recruit Scrap Rat")
    assert "recruit Rivet Gun" in match.options("red")


def test_the_forecast_counts_what_attackers_and_defenders_will_get():
    blue = {"front": ["Kestrel"], "resources": [{"card": "The Eyrie", "up": True}]}
    match = tablejudge.start("vs", position={"red": {"front": ["Skid", "Crowbar"]}, "blue": blue})
    assert match.preview("red", "attack Skid at Kestrel").lines[0].startswith("6 ATK against 4 DEF")
