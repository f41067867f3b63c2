"""The opponent's say in what is done by hand (VS-H12)."""

import json
from random import Random

import pytest

import tablejudge
from tablejudge import Match, Refusal, bots
from tablejudge.games.vs import Vs


def table(**red):
    """Red's Toad is #1 and its resource #2. Blue's Kestrel is #3."""
    red = {"front": ["Toad | character | cost 1 | 1/1"], "resources": ["Wren"], "top": ["Soot"], **red}
    return tablejudge.start(
        "vs", seed=1, position={"red": red, "blue": {"front": ["Kestrel"], "hand": ["Cat |"]}}
    )


def cards_of(match):
    known = match.game.knowledge(match.state, "red").red
    return [match.view(match.referee)[seat] for seat in match.seats], known.library


@pytest.mark.parametrize(
    "sentence",
    [
        "draw a card",
        "search your deck for a card",
        "reveal the top card of your deck",
        "put the top card of your deck into your resource row",
        "put a card from your deck into your hand",
        "replace #2",
        "stun #3 and draw a card",
    ],
)
def test_what_cannot_be_taken_back_waits_for_a_yes(sentence):
    match = table(library=["Fuse"])
    for order in Vs.standing_orders:
        match.play("blue", f"standing {order.name}")
    before = cards_of(match)
    match.play("red", f"do {sentence}")
    assert (match.waiting(), cards_of(match)) == (["blue"], before)
    assert {bots.choose(match, "blue", bot, Random(n)) for bot in bots.BOTS for n in range(4)} == {"yes"}
    match.play("blue", match.game.spell(match.state, match.game.idle(match.state, "blue")))
    assert (match.waiting(), cards_of(match)) == (["red"], before)


def test_an_objection_undoes_all_since_the_first_action_and_no_standing_order_passes_it_by():
    match = table(hand=["Shared Lantern"])
    before = cards_of(match)
    for order in ("do KO #3", "do put #1 into your deck", "play Shared Lantern", "pass"):
        match.play("red", order)
    for order in Vs.standing_orders:
        match.play("blue", f"standing {order.name}")
    match = Match.loads(match.dumps())
    assert 'By hand, Red did "KO #3" and "put #1 into your deck"' in match.prompt("blue")
    assert ("object", "Object") in [(option.order, option.label) for option in match.offer("blue")]
    assert "object" in match.game.sample_orders(match.state, "blue")
    match.play("blue", "object")
    assert (match.waiting(), cards_of(match), match.view(None)["chain"]) == (["red"], before, [])


@pytest.mark.parametrize("answer", ["object", "yes"])
def test_no_cost_uncovers_a_card_while_an_objection_could_still_take_it_back(answer):
    seer = "Seer | character | cost 1 | 1/1 | text Discard a card at random >>> You gain 1 endurance."
    match = table(front=["Toad | character | cost 1 | 1/1", seer], hand=["Fuse"])
    match.play("red", "do you gain 1 endurance")
    match.play("red", "use Seer")
    assert (match.waiting(), "Fuse" in str(match.log("blue"))) == (["blue"], False)
    assert sorted(option.order for option in match.offer("blue") if option.label) == ["object", "yes"]
    assert bots.choose(match, "blue", "search") == "yes"
    match.play("blue", answer)
    red = match.view("red")["red"]
    assert (red["endurance"], red["pile"]) == {"object": (50, []), "yes": (51, ["Fuse, Short Temper"])}[
        answer
    ]


def test_only_the_opponent_objects_and_only_until_they_play_on():
    match = table()
    match.play("red", "do stun #3")
    with pytest.raises(Refusal, match="VS-H12"):
        match.play("red", "object")
    match.play("red", "use #1; done; pass")
    match.play("blue", "pass")
    match.play("red", "done")
    match.play("red", "pass")
    with pytest.raises(Refusal, match="VS-H12"):
        match.play("blue", "object")


def test_three_times_turned_down_ends_play_by_hand_for_the_turn():
    match = table()
    for sentence, answer in [("stun #3; pass", "object"), ("draw a card", "no"), ("KO #3; pass", "object")]:
        for order in f"do {sentence}".split("; "):
            match.play("red", order)
        match.play("blue", answer)
    with pytest.raises(Refusal, match="three of your actions"):
        match.play("red", "do stun #3")
    while (match.view(None)["turn"], match.waiting()) != (2, ["red"]):
        match.play(match.waiting()[0], "pass")
    match.play("red", "do stun #3")


def test_stats_given_meanwhile_are_kept_and_no_card_is_gained_or_lost():
    match = table(hand=["Mole |", "Mole |"], deck=1)
    for order in ("do discard a card", "choose Mole", "define Mole | location | cost 1", "pass"):
        match.play("red", order)
    seen = json.dumps([match.view("red"), match.log("red")])
    match.play("blue", "define Cat | location | cost 2")
    assert json.dumps([match.view("red"), match.log("red")]) == seen
    match.play("blue", "object")
    red, blue = cards_of(match)[0]
    assert (red["hand"], red["pile"], red["deck"]) == (["Mole | location | cost 1"] * 2, [], 1)
    assert blue["hand"] == ["Cat | location | cost 2"]


@pytest.mark.parametrize(
    "text",
    [
        "for each resource your opponent controls, reveal it",
        "#1 gains the name of #2",
        "gain endurance equal to the cost of #2",
        "your opponent plays with the top card of his deck revealed this turn",
    ],
)
def test_nothing_done_by_hand_tells_a_secret_without_consent(text):
    seen = []
    for secret in ("Wren", "Nimbus"):
        red, blue = {"front": ["Toad | character | cost 1 | 1/1"]}, {"resources": [secret], "top": [secret]}
        match = tablejudge.start("vs", seed=1, position={"red": red, "blue": blue})
        match.play("red", f"do {text}")
        seen.append((match.view("red"), match.log("red")))
    assert seen[0] == seen[1]
