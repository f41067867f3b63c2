"""A card that a player wrote does nothing until it is accepted (VS-H11)."""

import json
from random import Random

import pytest

import tablejudge
from tablejudge import Match, Refusal, bots
from tablejudge.games.vs import Vs
from tablejudge.match.conformance import check_game
from tests.chains import resolve

PEEK = "Peek | plot twist | cost 0 | text Your opponent reveals all cards from their hand."
GIANT = "Giant | character | cost 1 | 20/20 | team Skywatch | text When Giant enters play, gain 9 endurance."
DEN = "Doomstadt, Annex | location | cost 0 | text When Doomstadt is flipped, gain 9 endurance."


def table(*new, step="recruit", **red):
    """The `new` cards are from Red's deck list."""
    position = {
        "step": step,
        "red": {"resources": ["Wren"], **red},
        "blue": {"hand": ["Slag"], "front": ["Skid"]},
        "written": [{"side": 0, "card": card} for card in new],
    }
    return tablejudge.start("vs", seed=1, position=position)


def known_to(match, seat):
    return json.dumps([match.view(seat), match.log(seat), match.prompt("blue") if seat else ""])


def at_reds_resource_step(deck):
    match = tablejudge.start("vs", seed=1, lists={"red": deck})
    while (match.view(None)["step"], match.view(None)["primary"]) != ("resource", "red"):
        match.play(match.waiting()[0], match.options(match.waiting()[0])[0])
    return match


@pytest.mark.parametrize("answer", ["accept", "refuse"])
@pytest.mark.parametrize("when", ["in their deck list", "on turn 1"])
def test_a_written_card_is_secret_until_used_and_then_waits_for_the_opponent(when, answer):
    card = PEEK.replace("Peek", "Peek, Army")
    match = at_reds_resource_step(f"60 {card}" if "deck" in when else "60 Peek, Army")
    if "turn" in when:
        match.play("red", f"define {card}")
    assert "Peek" not in known_to(match, "blue") + known_to(match, None)
    match.play("red", "play Peek")
    assert (match.waiting(), match.options("blue")) == (["blue"], ["accept", "refuse"])
    assert f"Red wrote Peek, Army {when}." in match.prompt("blue")
    drawn = match.game.draw(match.game.view(match.state, match.viewer("blue")))
    assert f"To be accepted or refused:\n  {card}\n    Red wrote Peek, Army {when}." in drawn
    match = Match.loads(match.dumps())
    match.play("blue", answer)
    resolve(match)
    assert ("Blue reveals" in str(match.log("red"))) == (answer == "accept")


@pytest.mark.parametrize(
    ("name", "real"),
    [("Dr. Doom", "Dr. Doom, Diabolic Genius"), ("K\u0435strel, Wing Cadet", "Kestrel, Wing Cadet")],
)
def test_a_look_alike_is_named_as_one(name, real):
    card = f"{name} | character | cost 1 | 20/20 | no text"
    match = table(card, hand=[card])
    match.play("red", f"recruit {name}")
    assert real in match.prompt("blue").partition("It is not the pack's")[2]


def test_a_packs_card_is_never_put_to_the_opponent():
    match = at_reds_resource_step("60 Scrap Rat, Army | character | cost 0 | 20/20")
    assert match.view(match.referee)["written"] == []
    match = table(hand=["Scrap Rat"])
    match.play("red", "recruit Scrap Rat; pass")
    with pytest.raises(Refusal, match="no card is waiting"):
        match.play("blue", "refuse")


def fetching(text):
    return f"Fetch | plot twist | cost 0 | text {text}"


@pytest.mark.parametrize(
    ("red", "orders"),
    [
        ({"hand": [GIANT]}, ["recruit Giant"]),
        ({"resources": ["Doomstadt", DEN]}, ["flip #2"]),
        ({"resources": [PEEK]}, ["play Peek"]),
        (
            {"hand": [GIANT, fetching("Put all character cards from your hand into your front row.")]},
            ["play Fetch"],
        ),
        (
            {"hand": [GIANT, fetching("Put a card from your hand into your front row.")]},
            ["play Fetch", "choose Giant"],
        ),
        (
            {
                "top": [GIANT],
                "hand": [fetching("Reveal the top card of your deck. Gain endurance equal to its ATK.")],
            },
            ["play Fetch"],
        ),
        (
            {"hand": [GIANT, fetching("Discard a card. Gain endurance equal to its ATK.")]},
            ["play Fetch", "choose Giant"],
        ),
        (
            {
                "resources": [GIANT],
                "hand": [fetching("KO all resources you control. Gain endurance equal to their ATK.")],
            },
            ["play Fetch"],
        ),
        (
            {"hand": [GIANT, fetching("To play, discard a Skywatch card. Gain 9 endurance.")]},
            ["play Fetch", "choose Giant"],
        ),
    ],
)
def test_however_a_card_is_first_shown_it_does_nothing_if_refused(red, orders):
    for answer in ("accept", "refuse"):
        match, left, asked = table(PEEK, GIANT, DEN, **red), orders[1:], 0
        match.play("red", orders[0])
        while (view := match.view(None))["chain"] or view["asking"]:
            asked += view["asking"] == "accept"
            order = {"accept": answer, "": "pass"}.get(view["asking"]) or left.pop(0)
            match.play(match.waiting()[0], order)
        worked = view["red"]["endurance"] > 50 or view["red"]["front"] or "Slag" in known_to(match, "red")
        assert (asked, bool(worked)) == (1, answer == "accept")


def test_a_refused_location_displaces_nothing_and_an_accepted_one_does():
    for answer, pile in [("refuse", []), ("accept", ["Doomstadt"])]:
        match = table(DEN, resources=[{"card": "Doomstadt", "up": True}, DEN])
        match.play("red", "flip #2")
        match.play("blue", answer)
        assert match.view(None)["red"]["pile"] == pile


def test_a_look_alike_gives_no_power_up_if_refused():
    fake = "Dr. Doom | character | cost 1 | 1/1 | no text"
    match = table(fake, step="attack", front=["Dr. Doom, Diabolic Genius"], hand=[fake])
    for seat, order in [
        ("red", "attack #1 at Skid; pass"),
        ("blue", "pass"),
        ("red", "power-up Dr. Doom at #1"),
    ]:
        match.play(seat, order)
    match.play("blue", "refuse")
    view = match.view("red")
    assert (view["chain"], view["red"]["hand"], view["red"]["pile"]) == ([], ["Dr. Doom |"], [])


def test_nothing_is_done_by_hand_for_a_card_that_is_not_accepted():
    trick = "Trick | plot twist | cost 0"
    match = table(trick, hand=[trick], pile=["Blank |"])
    for order in ("play Trick", "done"):
        with pytest.raises(Refusal, match="VS-H10"):
            match.play("red", "do your opponent loses 9 endurance")
        match.play("red", order)
    assert match.waiting() == ["blue"]


def test_a_card_refused_twice_is_only_a_resource():
    match = table(step="resource", hand=["Peek |"])
    for _ in range(2):
        match.play("red", f"define {PEEK}")
        match.play("red", "play Peek")
        match.play("blue", "refuse")
    with pytest.raises(Refusal, match="refused twice"):
        match.play("red", "define Peek | plot twist | cost 1")
    match.play("red", "resource Peek")


def test_no_standing_order_or_clock_accepts_and_every_bot_does():
    match = table(PEEK, hand=[PEEK])
    match.play("red", "play Peek")
    for order in Vs.standing_orders:
        match.play("blue", f"standing {order.name}")
    assert match.waiting() == ["blue"]
    assert match.game.spell(match.state, match.game.idle(match.state, "blue")) == "refuse"
    assert {bots.choose(match, "blue", bot, Random(n)) for bot in bots.BOTS for n in range(8)} == {"accept"}


@pytest.mark.parametrize("seed", range(2))
def test_conformance_with_written_cards(seed):
    cards = [
        PEEK,
        GIANT,
        DEN,
        "Gear | equipment | cost 0 | text To recruit, discard a character card.",
        fetching("Search your deck for a character card. Put it into your front row."),
        "Dig | plot twist | cost 0 | text Reveal the top card of your deck. Put it into your hand.",
    ]
    deck = "".join(f"2 {card.replace(' |', f' {n} |', 1)}\n" for card in cards for n in "AB") + "36 Scrap Rat"
    assert check_game("vs", {"lists": {"red": deck, "blue": deck}}, seed=seed, share=0.15).result
