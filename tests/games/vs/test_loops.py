"""A loop is drawn quickly if it cannot end, and never if it can (VS-H03)."""

from random import Random

import pytest

import tablejudge
from tablejudge import Match
from tablejudge.games.vs.rules.effects import loops

AGAIN, GROW = "Whenever you gain endurance,", "Echo gets +1 ATK this turn."


def echo(*texts, **red):
    lines = "".join(f" | text {text}" for text in ("Activate >>> Gain 1 endurance.", *texts))
    front = [f"Echo | character | cost 1 | 1/1{lines}", *red.pop("front", ())]
    match = tablejudge.start("vs", seed=1, position={"red": {"front": front, **red}})
    match.play("red", "use Echo")
    return match


def played_out(match, most=20_000):
    game, state, chance, steps = match.game, match.game.copy(match.state), tablejudge.Chance(1), 0
    while (state.chain or state.waiting) and not state.result and steps < most:
        game.apply(state, game.waiting(state)[0], game.options(state, "red")[0], chance)
        steps += 1
    return state, steps


@pytest.mark.parametrize(
    "texts",
    [
        [f"{AGAIN} gain 1 endurance."],
        [f"{AGAIN} lose 2 endurance, then gain 1 endurance."],
        [f"{AGAIN} your opponent loses 1 endurance and you gain 1 endurance."],
        [f"{AGAIN} put a +1/+1 counter on Echo and gain 1 endurance."],
        [f"{AGAIN} put two counters on Echo, remove a counter from Echo and gain 1 endurance."],
        [f"{AGAIN} Echo gets +1 ATK this turn. Gain 1 endurance."],
        [f"{AGAIN} Echo gets +1 ATK this turn. Gain endurance equal to Echo's ATK."],
        [f"{AGAIN} if you have 10 or more endurance, gain 1 endurance."],
        [f"{AGAIN} if you control a character with ATK 1 or more, gain 1 endurance. {GROW}"],
        [f"{AGAIN} gain 1 endurance. Gain 1 endurance."],  # the chain grows too
        [f"{AGAIN} lose 1 endurance.", "Whenever you lose endurance, gain 3 endurance."],
        [f"{AGAIN} gain 1 endurance.", "While you have 900 or more endurance, Echo has flight."],
    ],
)
def test_a_loop_whose_totals_change_is_drawn_in_tens_of_steps(texts):
    state, steps = played_out(echo(*texts, front=["Kestrel", "Terra"]))
    assert (state.result.winners, state.result.reason) == ([], "an endless loop of Echo")
    assert steps < 50


WEAK = "if you control a character with {} 40 or less, gain 1 endurance."


@pytest.mark.parametrize(
    ("text", "other", "endurance"),
    [
        ("if you have 99 or less endurance, gain 1 endurance.", "", 100),
        ("if you have 3 or more endurance, lose 2 endurance, then gain 1 endurance.", "", 2),
        ("pay 2 endurance. If you do, gain 1 endurance.", "", 1),
        ("put the top card of your deck into your KO'd pile. If you do, gain 1 endurance.", "", 81),
        (f"{WEAK.format('ATK')} Echo gets +1 ATK this turn.", "", 91),
        (f"{WEAK.format('DEF')} Put a +1/+1 counter on Echo.", "", 91),
        ("gain 1 endurance.", f"{AGAIN} if you have 90 or more endurance, KO Echo.", 91),
        (
            "if you control a character without flight, gain 1 endurance.",
            "While you have 90 or more endurance, Echo has flight.",
            90,
        ),
    ],
)
def test_a_loop_that_ends_by_itself_is_played_to_its_end(text, other, endurance):
    state, _ = played_out(echo(f"{AGAIN} {text}", other))
    assert (state.result, state.players[0].endurance) == (None, endurance)


def test_a_long_finite_combination_is_no_draw():
    text = "if you have 3 or more endurance, lose 2 endurance, then gain 1 endurance."
    state, _ = played_out(echo(f"{AGAIN} {text}", endurance=3000))
    assert (state.result, state.players[0].endurance) == (None, 2)


def test_a_loop_is_drawn_as_soon_as_what_it_asks_about_is_settled():
    state, steps = played_out(
        echo(f"{AGAIN} gain 1 endurance. If you have 60 or less endurance, draw a card.")
    )
    assert (state.result.rule, len(state.players[0].hand)) == ("VS-H03", 9)
    assert steps < 50


def test_no_loop_that_would_end_is_drawn(monkeypatch):
    """Random loops, set against the same game with nobody watching."""
    tests = [
        "",
        "if you have 80 or less endurance,",
        "if you have 20 or more endurance,",
        "if Echo has a counter,",
    ]
    tests += [f"if you control a character with ATK {size}," for size in ("25 or less", "1 or more")]
    deeds = [
        "Gain 1 endurance.",
        "Lose 2 endurance.",
        "Echo gets +1 ATK this turn.",
        "Echo gets -1 ATK this turn.",
    ]
    deeds += [
        "Put a +1/+1 counter on Echo.",
        "Gain endurance equal to Echo's ATK.",
        "Echo gets +2 ATK this turn.",
    ]
    deeds += ["Pay 3 endurance. If you do, gain 1 endurance.", "If you have 95 or more endurance, KO Echo."]
    deeds += ["Remove a counter from Echo. If you do, gain 1 endurance."]
    rng, drawn = Random(1), 0
    for _ in range(120):
        match = echo(f"{AGAIN} {rng.choice(tests)} gain 1 endurance. {' '.join(rng.choices(deeds, k=3))}")
        if played_out(match, 100)[0].result:
            drawn += 1
            with monkeypatch.context() as patch:
                patch.setattr(loops, "WATCHED_FROM", 10**9)
                patch.setattr(loops, "MOST_PENDING", 10**9)
                assert played_out(match, 800)[1] == 800, match.state.pieces[1].card
    assert drawn > 20


def test_a_loop_is_recognised_across_saving_and_loading():
    match, passes = echo(f"{AGAIN} gain 1 endurance."), 0
    while not match.result:
        match = Match.loads(match.dumps())
        match.play(match.waiting()[0], "pass")
        passes += 1
    assert passes == 18  # eight each, and one more round to see it come again
