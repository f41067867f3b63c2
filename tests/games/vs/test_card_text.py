import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tablejudge
from tablejudge.games.vs.language.words import split
from tests.chains import resolve, stopped
from tests.exercise.playing import SEEN, exercise, powers_of

DOCS = Path(__file__).parents[3] / "docs"
BOXES = re.findall(
    r"```(twist|character|equipment)\n(.*?)```", (DOCS / "card-text.md").read_text("utf-8"), re.S
)
TAUGHT = [(kind, line) for kind, box in BOXES for line in box.splitlines()]
GAME = tablejudge.start("vs").game
HERON = {
    "twist": "plot twist | cost 0",
    "character": "character | cost 0 | 4/4 | team Skywatch",
    "equipment": "equipment | cost 0",
}


def table(text, kind="twist", **red):
    """Red's recruit step, with Night Heron in hand. Red's characters are #1 and #2, and Blue's #6 and #7."""
    red = {
        "hand": [f"Night Heron | {HERON[kind]} | text {text}", "Wren", "Kestrel"],
        "front": ["Kestrel", "Nimbus"],
        "resources": ["Wren", {"card": "The Eyrie", "up": True}, {"card": "Shared Lantern", "up": True}],
        "pile": ["Scrap Rat"],
        **red,
    }
    blue = {
        "front": ["Skid", {"card": "Ratchet", "stunned": True}],
        "hand": ["Fuse"],
        "resources": ["Wren"],
        "pile": ["Slag"],
    }
    return tablejudge.start("vs", seed=1, position={"step": "recruit", "red": red, "blue": blue})


@pytest.mark.parametrize(("kind", "text"), TAUGHT)
def test_every_line_in_the_docs_is_understood_and_has_an_effect(kind, text):
    card = GAME.cards[f"Night Heron | {HERON[kind].replace('cost 0', 'cost 2')} | text {text}"]
    assert card.stopped == ""
    assert {exercise(GAME, card, power, tries=60) for power in powers_of(card)} <= {SEEN}


def test_copying_keywords_copies_willpower():
    text = "Target character you control gains target character's powers and keywords this turn."
    match = table(
        text,
        front=[
            "Pupil | character | cost 1 | 1/1 | no text",
            "Sage | character | cost 1 | 1/1 | willpower 3 | no text",
        ],
    )
    match.play("red", "play Night Heron")
    assert resolve(match, "choose #1", "choose #2")["red"]["front"][0]["willpower"] == 3


def test_the_docs_pack_and_position_work(tmp_path):
    (tmp_path / "cards.toml").write_text(
        re.search(r"```toml\n(.*?)```", (DOCS / "card-text.md").read_text("utf-8"), re.S)[1]
    )
    assert not tablejudge.start("vs", pack=tmp_path).game.cards["Night Heron, Patient Hunter"].manual
    exec(re.search(r"```python\n(.*?)```", (DOCS / "vs.md").read_text("utf-8"), re.S)[1])


@pytest.mark.parametrize(
    ("text", "answers", "side", "field", "value"),
    [
        ("Gain 2 endurance for each Skywatch character you control.", [], "red", "endurance", 54),
        (
            "KO target stunned character. Its controller loses endurance equal to its cost.",
            ["choose #7"],
            "blue",
            "endurance",
            48,
        ),
        ("Stun all characters with cost 3 or more.", [], "red", "endurance", 47),
        ("Stun each non-stunned character without flight.", [], "blue", "endurance", 47),
        ("Each player KOs a resource they control.", ["choose #3", "choose #8"], "blue", "resources", []),
        ("Your opponent discards a card at random and loses 2 endurance.", [], "blue", "hand", []),
        ("You may discard a card. If you do, gain 9 endurance.", ["no"], "red", "endurance", 50),
        (
            "You may discard a card. If you do, gain 9 endurance.",
            ["yes", "choose Wren"],
            "red",
            "endurance",
            59,
        ),
        (
            "If you control three or more characters with flight, gain 1 endurance.",
            [],
            "red",
            "endurance",
            50,
        ),
        ("If you control two or more characters with flight, gain 1 endurance.", [], "red", "endurance", 51),
        ("Stun all non-Skywatch characters.", [], "blue", "endurance", 47),
        ("Stun all Non-Skywatch Characters.", [], "red", "endurance", 50),
        (
            "KO all Stunned Characters.",
            [],
            "blue",
            "pile",
            ["Slag, Furnace Heart", "Ratchet, Chop Shop Queen"],
        ),
        ("Target player loses 4 endurance.", ["choose blue"], "blue", "endurance", 46),
        (
            "Remove target character card from your opponent's KO'd pile from the game.",
            ["choose Slag"],
            "blue",
            "pile",
            [],
        ),
        (
            "Return target character to its owner's hand. Its controller discards a card.",
            ["choose #6", "choose Fuse"],
            "blue",
            "hand",
            ["Skid, Getaway Driver"],
        ),
    ],
)
def test_a_sentence_does_what_it_says(text, answers, side, field, value):
    match = table(text)
    match.play("red", "play Night Heron")
    assert resolve(match, *answers)[side][field] == value


def test_a_modifier_stops_with_its_source():
    match = table(
        "Activate >>> Target character gets -2 ATK while Night Heron remains in play."
        " | text KO Night Heron >>> Draw a card.",
        "character",
    )
    match.play("red", "recruit Night Heron")
    resolve(match)
    match.play("red", "use Night Heron power 1 at Skid")
    assert resolve(match)["blue"]["front"][0]["atk"] == 3
    match.play("red", "use Night Heron power 2")
    assert resolve(match)["blue"]["front"][0]["atk"] == 5


def test_a_condition_can_follow_what_it_governs():
    card = "Coach | character | cost 1 | 1/1 | text Characters you control get +2 ATK while attacking."
    match = tablejudge.start("vs", position={"red": {"front": [card, "Kestrel"]}})
    for seat, order in [("red", "attack Kestrel at blue"), ("red", "pass"), ("blue", "pass")]:
        match.play(seat, order)
    assert [thing["atk"] for thing in match.view(None)["red"]["front"]] == [1, 4]


def test_a_card_can_come_back_from_its_own_ko():
    match = table(
        "KO Night Heron >>> Draw a card."
        " | text When Night Heron is KO'd, return Night Heron to its owner's hand.",
        "character",
    )
    match.play("red", "recruit Night Heron")
    resolve(match)
    match.play("red", "use Night Heron")
    assert resolve(match)["red"]["pile"] == ["Scrap Rat, Army"]


def test_one_card_cannot_pay_two_costs():
    match = table("To play, discard a character card, discard a card named Wren. Draw a card.")
    match.play("red", "play Night Heron")
    assert match.options("red") == ["choose Kestrel, Wing Cadet"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Stun target character unless its controller sings.", "sings"),
        ("Burrow twice.", "twice"),
        ("Draw a card. Target character gets +2 courage this turn.", "courage"),
        ("Return target character card to your hand.", "show"),
        ("Stun the character.", "character"),
        ("Stun a card from your hand.", "stun"),
        ("If you control a card from your hand named Wren, draw a card.", "draw"),
        ("Draw", "Draw"),
    ],
)
def test_text_is_stopped_and_never_bent(text, word):
    assert stopped(text) == word


WORDS = sorted({word for _, text in TAUGHT for word in split(text)})


@settings(max_examples=250)
@given(
    st.sampled_from(TAUGHT),
    st.lists(st.tuples(st.integers(0, 30), st.sampled_from(WORDS)), max_size=2),
    st.randoms(),
)
def test_any_text_is_either_manual_or_plays_without_a_fault(taught, edits, rng):
    kind, words = taught[0], split(taught[1])
    for at, word in edits:
        words[at % len(words)] = word
    match = table(" ".join(words), kind)
    game, state, chance = match.game, match.game.copy(match.state), tablejudge.Chance(1)
    for _ in range(60):
        for seat in game.waiting(state):
            options = game.options(state, seat)
            eager = [order for order in options if "Heron" in game.spell(state, order)]
            game.apply(state, seat, (eager or options)[rng.randrange(len(eager or options))], chance)
    seen = game.view(state, match.referee)
    assert game.view(game.sample(seen, rng), match.referee) == seen
