from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tablejudge
from tablejudge import Ambiguous, Chance, Refusal, Unreadable, bots
from tablejudge.core.events import Viewer
from tablejudge.games.battlechess.model.board import ABSENT, BIT, NAMES
from tablejudge.games.battlechess.model.handicap import as_fraction, handicap
from tablejudge.games.battlechess.model.orders import Leg, Shot
from tablejudge.games.battlechess.model.state import cloaked
from tablejudge.games.battlechess.rules.turn import drafting

HAND = ["move 2", "move 5", "attack 4", "tractor"]


def facing(phantom, phase="move"):
    red = {"craft": {"TF": "a1", "TI": "b1", "MB": "d1"}, "hand": HAND}
    blue = {"craft": {"TF": "d4", "TP": phantom}}
    return tablejudge.start("battlechess", seed=1, position={"phase": phase, "red": red, "blue": blue})


@pytest.mark.parametrize(
    "text",
    [
        "MOVE5:tf A1->A4,ti b1 \u2192 b3",
        " move 5 : a1-a4; b1 to b3.",
        "move 5: T/F a4 and TI b3",
        "move 5, TF a4, TI b3",
    ],
)
def test_an_order_is_read_however_it_is_typed(text):
    match = facing("h8")
    match.play("red", text)
    assert match.view("red")["red"]["craft"] == {"TF": "a4", "TI": "b3", "MB": "d1"}


@pytest.mark.parametrize(("text", "kind"), [("warp 9", Unreadable), ("move", Ambiguous), ("move 3", Refusal)])
def test_unreadable_ambiguous_and_illegal_are_three_messages(text, kind):
    with pytest.raises(Refusal) as caught:
        facing("h8").play("red", text)
    assert type(caught.value) is kind


WORDS = [
    "move",
    "attack",
    "discard",
    "5",
    "2",
    "knight",
    ":",
    ",",
    "TF",
    "TP",
    "a1",
    "a3",
    "z9",
    "-",
    "x",
    "fire",
]


@given(st.lists(st.sampled_from(WORDS), max_size=10), st.sampled_from(["move", "fire"]))
def test_no_jumble_of_words_crashes_the_referee(words, phase):
    match = facing("a3", phase)
    with suppress(Refusal):
        match.play("red", " ".join(words))
    assert match.options(match.waiting()[0])


def test_the_handicap_table():
    rows = [
        "1 7/8 3/4 5/8 1/2",
        "7/8 1 7/8 3/4 5/8",
        "3/4 7/8 1 7/8 3/4",
        "5/8 3/4 7/8 1 7/8",
        "1/2 5/8 3/4 7/8 1",
    ]
    assert [" ".join(as_fraction(handicap(best, at, False)) for at in range(5)) for best in range(5)] == rows


def test_equal_handicaps_give_equal_odds():
    match = facing("h8", "fire")
    match.play("red", "attack 4")
    [fight] = match.preview("red", "TF a1xd4").data
    ties = 2 * (1 + 4 + 9 + 16 + 25) + 36
    assert fight.odds.win == fight.odds.lose == (1296 - ties) / 2 / 1296


@pytest.mark.parametrize(("phase", "card", "mark"), [("move", "move 2", "-"), ("fire", "attack 4", "x")])
def test_nothing_that_red_can_ask_depends_on_where_the_phantom_is(phase, card, mark):
    def answers(phantom):
        match = facing(phantom, phase)
        match.play("red", card)
        found = [
            match.view("red"),
            match.view(None),
            match.log("red"),
            match.offer("red"),
            match.prompt("red"),
        ]
        for craft, square in product(("TF", "MB"), NAMES):
            try:
                found.append(match.preview("red", f"{craft} {mark} {square}"))
            except Refusal as refusal:
                found.append(str(refusal))
        return found

    assert answers("a3") == answers("d2") == answers("b2") == answers("h8")


def spendable(craft, enemies, hidden, left, moved=()):
    """Every legal first leg, found by trying all the ways to go on. It shares no code with the referee."""
    moves = {"TF": 5, "TB": 3, "AG": 4, "TP": 4}
    for (kind, (x, y)), (dx, dy) in product(craft.items(), product((-1, 0, 1), repeat=2)):
        visible = {at for other, at in craft.items() if not (other == "TP" and hidden)} | enemies
        for n in range(1, min(left, moves[kind]) + 1) if kind not in moved and (dx or dy) else ():
            end = x + dx * n, y + dy * n
            rams = kind == "TP" and end in enemies
            if not (0 <= end[0] < 8 and 0 <= end[1] < 8) or (end in visible and not rams):
                break
            after = craft | {kind: end}, enemies, hidden and not rams, left - n, (*moved, kind)
            if end not in craft.values() and (n == left or any(spendable(*after))):
                yield f"{kind} {name(x, y)}-{name(*end)}"
            if rams:
                break


def name(x, y):
    return "abcdefgh"[x] + str(y + 1)


@pytest.mark.parametrize("seed", range(150))
def test_the_legs_offered_are_exactly_those_after_which_the_card_can_be_spent(seed):
    rng = Random(seed)
    spots = rng.sample([*product(range(4), repeat=2)], 12)
    craft = dict(zip(rng.sample(["TF", "TB", "AG", "TP"], rng.randint(1, 4)), spots, strict=False))
    enemies = dict(
        zip(["TF", "TI", "TB", "AG", "TA", "TD", "MB"], spots[4 : rng.randint(4, 11)], strict=False)
    )
    points = rng.randint(2, 6)
    red = {"craft": {kind: name(*at) for kind, at in craft.items()}, "hand": [f"move {points}"]}
    blue = {"craft": {kind: name(*at) for kind, at in enemies.items()}}
    match = tablejudge.start("battlechess", position={"red": red, "blue": blue})
    legal = set(spendable(craft, set(enemies.values()), True, points))
    assert (f"move {points}" in match.options("red")) == bool(legal)
    if legal:
        match.play("red", f"move {points}")
        assert set(match.options("red")) == legal


@pytest.mark.parametrize("games", [100, pytest.param(20_000, marks=pytest.mark.soak)])
def test_a_cloaked_phantom_is_always_where_the_other_side_could_work_out_that_it_might_be(games):
    game, chance, rng = tablejudge.start("battlechess").game, Chance(1), Random(1)
    for _ in range(games):
        state = game.start({}, chance, None)
        while seats := game.waiting(state):
            assert not any(cloaked(state, side) & ~state.phantom_squares[side] for side in (0, 1))
            game.apply(state, seats[0], rng.choice(game.options(state, seats[0])), chance)
        assert game.result(state)


def test_a_phantom_may_end_where_a_friend_stood_during_a_collision():
    red = {"craft": {"TF": "a1", "TI": "h2", "TP": "h1"}, "hand": ["move 3"], "haunts": ["h1"]}
    match = tablejudge.start(
        "battlechess", position={"red": red, "blue": {"craft": {"TP": "a2"}, "hand": ["defense"]}}
    )
    match.play("red", "move 3: TF a1-a2, TI h2-h3, TP h1-h2")
    match.play("blue", "block")
    assert "h2" in match.game.knowledge(match.state, "blue").red.phantom_squares


def test_a_bot_knows_how_far_the_phantom_went():
    match = tablejudge.start(
        "battlechess",
        position={"red": {"craft": {"TP": "h1", "TF": "g1"}, "hand": ["move 2"], "haunts": ["h1"]}},
    )
    match.play("red", "move 2: TP h1-h3")
    known = match.game.knowledge(match.state, "blue")
    assert known.red.phantom_squares == ["f3", "h3"]
    assert {BIT[match.game.sample(known, Random(seed)).at[7]] for seed in range(20)} == {BIT[21], BIT[23]}


def test_changing_a_secret_never_changes_a_seeded_bots_choice():
    for seed in range(10):
        assert len({bots.choose(facing(at), "red", "greedy", Random(seed)) for at in ("a3", "d2", "h8")}) == 1


def wins_of_greedy(rival, games):
    game, wins = tablejudge.start("battlechess").game, 0
    for seed in range(games):
        chance, rng, greedy = Chance(seed), Random(seed), game.seats[seed % 2]
        state = game.start({}, chance, None)
        while seats := game.waiting(state):
            own = rival(game, state, seats[0], rng) if seats[0] != greedy else None
            world = game.sample(game.knowledge(state, seats[0]), rng)
            game.apply(state, seats[0], own or game.tactics.candidates(world, seats[0], rng)[0], chance)
        wins += greedy in game.result(state).winners
    return wins


def test_greedy_beats_random():
    assert wins_of_greedy(lambda game, state, seat, rng: rng.choice(game.options(state, seat)), 20) >= 18


def test_staying_at_home_does_not_beat_playing():
    def stays(game, state, seat, rng):
        return "pass" if state.phase == "move" else None

    assert wins_of_greedy(stays, 60) > 30


def test_taking_a_lead_and_then_stalling_does_not_beat_playing():
    def stalls(game, state, seat, rng):
        ahead = state.lost[state.turn] < state.lost[state.turn ^ 1]
        return "pass" if ahead and state.phase in ("move", "fire") and not drafting(state) else None

    assert wins_of_greedy(stalls, 60) > 30


def passes(game, state, seat, order):
    try:
        game.check(state, seat, order)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("seed", range(4))
def test_the_legs_and_shots_offered_are_exactly_those_that_pass_the_check(seed):
    game, chance, rng = tablejudge.start("battlechess").game, Chance(seed), Random(seed)
    state = game.start({}, chance, None)
    while seats := game.waiting(state):
        options = game.options(state, seats[0])
        if drafting(state) and rng.random() < 0.3:
            shape = Leg if state.phase == "move" else Shot
            every = [
                shape(kind, start, end, tractor)
                for kind, start in enumerate(state.at[state.turn * 8 :][:8])
                for end, tractor in product(range(64), (False, True))
                if start != ABSENT
            ]
            assert {each for each in every if passes(game, state, seats[0], each)} == {*options} - {"fire"}
        game.apply(state, seats[0], rng.choice(options), chance)


def test_a_public_line_is_about_the_craft_that_it_names_and_never_a_cloaked_phantom():
    red = {"craft": {"TF": "a1", "TP": "h1"}, "hand": ["move 2", "attack 1"]}
    match = tablejudge.start("battlechess", position={"red": red, "blue": {"craft": {"MB": "a3"}}})
    match.play("red", "move 2: TF a1-a2, TP h1-h2")
    match.play("red", "attack 1: TF a2xa3")
    events = [event.heard_by(Viewer(("blue",))) for step in match.history.entries for event in step.events]
    assert [event.about for event in events if event and event.about] == [("red TF",), ("red TF", "blue MB")]
