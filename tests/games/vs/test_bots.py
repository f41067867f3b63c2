"""What a bot remembers, and how greedy plays."""

from collections import Counter
from random import Random

import pytest

import tablejudge
from tablejudge import bots
from tablejudge.games.vs.bot.favour import is_harmful
from tablejudge.games.vs.model.orders import PASS
from tablejudge.games.vs.model.state import SEATS
from tests.games.vs.test_card_meaning import resolve, start, twist

KESTREL, SLAG = "Kestrel, Wing Cadet", "Slag, Furnace Heart"


def guesses(match):
    """Red's half in some worlds that Blue thinks possible."""
    known = match.game.knowledge(match.state, "blue")
    worlds = [match.game.sample(known, Random(seed)) for seed in range(20)]
    return [match.game.view(world, match.referee).red for world in worlds]


@pytest.mark.parametrize(
    ("text", "answers", "zone", "cards"),
    [
        ("Return target character to its owner's hand.", ["choose #1"], "hand", [KESTREL]),
        ("Search your deck for a character card.", ["choose Slag"], "hand", [SLAG]),
        ("Reveal your hand.", [], "hand", ["Wren, Lookout"]),
        ("Reveal the top card of your deck.", [], "top", [SLAG]),
        ("Reveal the top card of your deck. Draw a card.", [], "hand", [SLAG]),
        ("Put target character on top of your deck.", ["choose #1"], "top", [KESTREL]),
        ("Put target character on the bottom of your deck.", ["choose #1"], "bottom", [KESTREL]),
    ],
)
def test_a_card_that_was_seen_is_there_in_every_world(text, answers, zone, cards):
    match = twist(text, top=["Slag"])
    resolve(match, *answers)
    assert all(set(cards) <= set(getattr(half, zone)) for half in guesses(match))


def test_a_card_that_was_not_shown_is_not_known():
    match = twist("Search your deck for a card.", top=["Slag"])
    resolve(match, "choose Slag")
    assert not any(SLAG in half.hand for half in guesses(match))


@pytest.mark.parametrize("laid", ["Kestrel", "Fuse"])
def test_a_returned_card_may_be_the_next_resource(laid):
    bounce = "Recall | plot twist | cost 0 | text Return target character to its owner's hand."
    match = start({"hand": [bounce, "Fuse"], "front": ["Kestrel"]}, step="resource")
    match.play("red", "play Recall at #1")
    resolve(match)
    match.play("red", f"resource {laid}")
    places = {(KESTREL in half.hand, half.resources[0].card == KESTREL) for half in guesses(match)}
    assert {(True, False), (False, True)} <= places <= {(True, False), (False, True), (True, True)}


def test_a_resource_that_is_turned_face_down_is_remembered():
    match = twist("Turn target location face down.", resources=[{"card": "The Heap", "up": True}])
    resolve(match, "choose The Heap")
    assert {half.resources[0].card for half in guesses(match)} == {"The Heap"}


SHUFFLERS = [
    "Return target character to its owner's hand.",
    "Put target character on top of your deck.",
    "Put target resource on the bottom of your deck.",
    "Return target resource to its owner's hand.",
    "Reveal your hand. Draw two cards.",
    "Reveal the top card of your deck. Replace target resource.",
    "Put a card from your hand on top of your deck.",
    "Search your deck for a character card.",
    "Gain control of target resource.",
    "Reveal target resource. Put target character into your resource row.",
]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_a_bot_remembers_is_true(seed):
    deck = "20 Scrap Rat, Army\n" + "\n".join(
        f"4 Trick {name} | plot twist | cost 0 | text {text}"
        for name, text in zip("ABCDEFGHIJ", SHUFFLERS, strict=True)
    )
    match, rng = tablejudge.start("vs", seed=seed, lists=dict.fromkeys(SEATS, deck)), Random(seed)
    game, state, chance, remembered = match.game, match.state, tablejudge.Chance(seed), 0
    assert game.contents.check_list(deck).summary == "60 cards."
    while (seats := game.waiting(state)) and state.turn < 12:
        game.apply(state, seats[0], rng.choice(game.options(state, seats[0])), chance)
        for side, player in enumerate(state.players):
            truth = [("hand", key) for key in player.hand]
            truth += [(f"top {n}", key) for n, key in enumerate(reversed(player.top), 1)]
            truth += [(f"bottom {n}", key) for n, key in enumerate(player.bottom, 1)]
            truth += [(p.id, p.card) for p in state.pieces.values() if p.down and p.side == side]
            for one, copies in Counter(player.seen).items():
                assert sum(place in one.places and key == one.card for place, key in truth) >= copies
            remembered += len(player.seen)
    assert remembered


def greedy(seat="red", **position):
    match = tablejudge.start("vs", seed=1, position=position)
    return bots.choose(match, seat, "greedy", Random(1))


def test_greedy_keeps_its_curve_and_lays_down_the_spare_card():
    hand = ["Crowbar", "Crowbar", "Mother Rust", "Wrecking Bill"]
    assert greedy(step="resource", red={"hand": hand, "resources": ["Wren"] * 2}).startswith(
        "resource Crowbar"
    )


def test_greedy_stuns_the_protector_with_the_character_that_cannot_use_the_opening():
    blue = {"front": ["Scrap Rat"], "support": ["Old Gaslight"]}
    assert greedy(red={"front": ["Slag", "Bulwark"]}, blue=blue) == "attack #2"


@pytest.mark.parametrize(("endurance", "order"), [(50, "pass"), (5, "play Rabbit Punch")])
def test_greedy_keeps_a_trick_unless_it_decides_something(endurance, order):
    red = {"front": ["Kestrel"], "hand": ["Rabbit Punch"], "resources": ["Wren"]}
    attack = {"attackers": [1], "defender": 0, "stage": "begun"}
    assert greedy(red=red, blue={"endurance": endurance}, attack=attack) == order


def test_bots_spend_nothing_on_manual_cards_and_use_them_as_resources():
    hand = ["Trick | plot twist | cost 0", "Gadget | equipment | cost 0"]
    red = {"hand": hand, "front": ["Kestrel"], "resources": ["Den | location | cost 0"]}
    for step in ("recruit", "recovery"):
        match = tablejudge.start("vs", position={"step": step, "red": red})
        assert match.game.tactics.candidates(match.state, "red", Random(1)) == [PASS]
    assert greedy(step="resource", red={"hand": [hand[0], "Wren", "Wren"]}) == "resource Trick"


def wins_against_greedy(rival, games):
    """`rival` is given the game, the state, its seat and a random stream."""
    game, wins = tablejudge.start("vs").game, 0
    decks = list(game.contents.ready_lists("red").values())
    for seed in range(games):
        rng, chance = Random(seed), tablejudge.Chance(seed)
        state = game.start({"red": decks[seed % 4], "blue": decks[seed // 4 % 4]}, chance, None)
        while seats := game.waiting(state):
            order = (rival if seats[0] == "red" else plays)(game, state, seats[0], rng)
            game.apply(state, seats[0], order, chance)
        wins += game.result(state).winners == ["red"]
    return wins


def plays(game, state, seat, rng):
    return game.tactics.candidates(state, seat, rng)[0]


def dithers(game, state, seat, rng):
    return rng.choice(game.options(state, seat))


def hides(game, state, seat, rng):
    """Builds and defends, and never attacks."""
    order = plays(game, state, seat, rng)
    return PASS if order.verb == "attack" else order


def sits_on_a_lead(game, state, seat, rng):
    ahead = state.players[0].endurance > state.players[1].endurance
    return (hides if ahead else plays)(game, state, seat, rng)


@pytest.mark.parametrize(("rival", "most"), [(dithers, 3), (hides, 3), (sits_on_a_lead, 15)])
def test_neither_chance_nor_stalling_beats_playing(rival, most):
    assert wins_against_greedy(rival, 32) <= most


def greedy_step(step, red, blue=()):
    """Greedy plays both sides to the end of Red's step, and the table is returned."""
    match = tablejudge.start("vs", seed=1, position={"step": step, "red": red, "blue": dict(blue)})
    for _ in range(200):
        if (match.state.period, match.state.primary) != (step, 0):
            return match.game.view(match.state, match.referee)
        seat = match.waiting()[0]
        match.play(seat, bots.choose(match, seat, "greedy", Random(1)))
    raise AssertionError("the step never ends")


def own(name, body, text=""):
    return f"{name} | {body}" + f" | text {text}" * bool(text)


def test_greedy_stops_using_a_free_power_that_always_gains():
    well = own("Well", "character | cost 1 | 0/1", "Free >>> Gain 3 endurance.")
    assert 50 < greedy_step("recruit", {"front": [well]}).red.endurance <= 80


def test_greedy_recruits_a_reservist_from_its_row():
    reservist = own("Sleeper", "character | cost 3 | 5/5", "Reservist.")
    red = greedy_step("recruit", {"resources": [reservist, "Wren", "Wren"], "hand": ["Slag"]}).red
    assert ([one.card for one in red.front], len(red.resources)) == ([reservist], 3)


def test_greedy_leaves_a_recruit_whose_text_costs_more_than_it_gives():
    brute = own("Brute", "character | cost 2 | 4/4", "When Brute enters play, lose 30 endurance.")
    red = greedy_step("recruit", {"resources": ["Wren"] * 2, "hand": [brute, "Kestrel"]}).red
    assert [one.card for one in red.front] == [KESTREL]


def test_greedy_searches_for_the_character_that_it_can_recruit_now():
    call = own("Call", "plot twist | cost 0", "Search your deck for a character card.")
    red = {"resources": ["Wren"] * 4, "hand": [call], "library": ["Wren", "Bulwark", "Zenith", "Kestrel"]}
    assert [one.card for one in greedy_step("recruit", red).red.front] == ["Bulwark, Iron Weathervane"]


def test_greedy_picks_the_mode_that_does_something_worth_having():
    fork = own("Fork", "plot twist | cost 0", "Choose one: Gain 1 endurance; or KO target character.")
    seen = greedy_step("attack", {"hand": [fork], "front": ["Wren"]}, {"front": ["Slag"]})
    assert (seen.blue.pile, seen.red.endurance) == ([SLAG], 50)


def test_greedy_pays_no_more_for_x_than_it_needs():
    text = "To play, pay X endurance.\nStun target character with cost X or less."
    red = {"hand": [own("Drain", "plot twist | cost 0", text)], "front": ["Slag"]}
    seen = greedy_step("attack", red, {"front": ["Thunderhead"], "hand": []})
    assert (seen.red.endurance, seen.blue.front[0].stunned) == (44, True)


def test_greedy_attacks_a_larger_character_when_it_holds_the_trick_for_it():
    shove = own("Shove", "plot twist | cost 0", "Target attacker gets +4 ATK this attack.")
    wall = own("Wall", "character | cost 5 | 1/6")
    assert (
        greedy_step("attack", {"front": ["Kestrel"], "hand": [shove]}, {"front": [wall]}).blue.endurance == 45
    )


def test_greedy_brings_down_a_large_character_with_a_swarm():
    wall = own("Wall", "character | cost 6 | 0/10")
    assert greedy_step("attack", {"front": ["Scrap Rat"] * 5}, {"front": [wall]}).blue.front[0].stunned


def test_greedy_team_attacks_a_player_with_those_who_cannot_attack_alone():
    twin = own("Twin, Army", "character | cost 2 | 3/3 | team Twins", "Twin can only team attack.")
    assert greedy_step("attack", {"front": [twin, twin]}, {"hidden": ["Soot"]}).blue.endurance == 44


@pytest.mark.parametrize(
    ("text", "harmful"),
    [
        ("Target character gets -1 ATK and +3 DEF this turn.", False),
        ("Target character gets -1 DEF this turn for each card in your hand.", True),
        ("Target character cannot be stunned this turn.", False),
        ("Target character cannot attack this turn.", True),
        ("Target character loses flight this turn.", True),
        ("Return target character to its owner's hand.", True),
        ("Return target character card from your KO'd pile to your hand.", False),
        ("Remove target card in a KO'd pile from the game.", True),
        ("Gain control of target character.", True),
        ("Target player draws a card.", False),
        ("Target player discards a card.", True),
    ],
)
def test_a_bot_tells_help_from_harm(text, harmful):
    power = tablejudge.start("vs").game.cards[own("Trick", "plot twist | cost 0", text)].text.play
    assert is_harmful(power.choices[0], power.effect) == harmful
