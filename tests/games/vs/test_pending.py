"""A paused game outlives a change to the grammar. Here cards really read otherwise after loading."""

import json

import pytest

import tablejudge
from tablejudge import Match, bots
from tablejudge.games.vs.language.reading import by_hand, read
from tablejudge.games.vs.model import cards
from tablejudge.games.vs.rules import manual
from tests.chains import resolve
from tests.test_frozen import thawed

BLUE = ["Kestrel, Wing Cadet", "Nimbus, Cloud Shepherd"]
TOAD = "Toad | character | cost 1 | 1/1"
FLOOR = "Floor | plot twist | cost 0 | text Deck a character you control."
OWL = (
    "Owl | character | cost 1 | 1/1 | text Activate >>> Stun target character."
    " | text Pay 1 endurance >>> Gain 5 endurance. Use only once per turn."
)


@pytest.fixture
def grammar(monkeypatch):
    """Changes how text is read, and loads a match afresh."""
    games = []

    def forget():
        for game in games:
            game.cards.clear()

    def load(data, reread):
        games.append(Match.loads(data).game)
        monkeypatch.setattr(cards, "read", lambda text, *rest, **more: read(reread(text), *rest, **more))
        forget()
        return Match.loads(data)

    yield load
    forget()


def backwards(text):
    return "\n".join(reversed(text.splitlines()))


def unreadable(text):
    return "\n".join(f"{line} Burrow twice." for line in text.splitlines())


def harsher(text):
    return text.replace("Stun", "KO")


def learnt(text):
    return text.replace("Deck", "Stun")


def start(**red):
    return tablejudge.start("vs", seed=1, position={"red": red, "blue": {"front": BLUE}})


def version_1(*chain, front=(OWL,), used=(), hand=(), **more):
    """A file as version 1 saved it, in Red's attack step. Red's characters come first, from #1."""
    row = [(0, column, key) for column, key in enumerate(front, 1)] + [(1, 1, BLUE[0]), (1, 2, BLUE[1])]
    pieces = {
        str(n): {"id": n, "card": key, "side": side, "owner": side, "kind": "character", "row": "front"}
        | {"column": column, "used": used if n == 1 else []}
        for n, (side, column, key) in enumerate(row, 1)
    }
    player = {"endurance": 50, "deck": [BLUE[0]] * 9}
    player |= {zone: [] for zone in ("hand", "top", "bottom", "pile", "removed", "fielded", "seen")}
    state = {"players": [player | {"hand": hand}, player], "pieces": pieces, "chain": chain, "waiting": []}
    state |= dict.fromkeys(("initiative", "primary", "priority", "decider", "points", "forced"), 0)
    state |= {"attack": None, "modifiers": [], "turn": 1, "step": "attack", "passed": False, "acted": -1}
    state |= {"recovering": [], "next_id": 20, "mark": "", "looping": [], "result": None}
    state["asking"] = "effect" if chain and chain[-1].get("stage") != "ready" else ""
    old = json.loads(thawed("vs-decisions")["priority attack"]["file"])
    return json.dumps(old | {"steps": [old["steps"][0] | {"change": [[[], state | more]]}]}).encode()


def play(match, *orders):
    for order in orders:
        match.play(match.waiting()[0], order)
    return match.view(match.referee)


def stunned(view):
    return [thing["id"] for thing in view["red"]["front"] + view["blue"]["front"] if thing["stunned"]]


BY_HAND = ["play Floor", "choose #2", "done", "pass", "pass", "do stun #2", "done"]


@pytest.mark.parametrize("steps", [2, 3, 5])
def test_a_manual_card_that_the_grammar_has_learnt_since_is_still_played_by_hand(grammar, steps):
    play(match := start(front=[OWL], hand=[FLOOR]), *BY_HAND[:steps])
    match = grammar(match.dumps(), learnt)
    assert not match.game.cards[FLOOR].manual
    assert stunned(play(match, *BY_HAND[steps:])) == [2]


@pytest.mark.parametrize(
    ("steps", "progress"),
    [
        (2, {"targets": [[2]]}),
        (3, {"targets": [[2], []], "stage": "ready"}),
        (5, {"targets": [[2], []], "stage": "resolving"}),
    ],
)
def test_so_is_one_that_version_1_saved(grammar, steps, progress):
    link = {"side": 0, "kind": "play", "card": FLOOR, "id": 4, "held": True}
    view = play(grammar(version_1(link | progress), learnt), *BY_HAND[steps:])
    assert (stunned(view), view["red"]["pile"]) == ([2], [FLOOR])


@pytest.mark.parametrize("reread", [harsher, backwards, unreadable])
def test_an_effect_does_what_it_said_when_it_began(grammar, reread):
    play(match := start(front=[OWL]), "use Owl power 1")
    before = match.game.cards[OWL].abilities
    match = grammar(match.dumps(), reread)
    assert match.game.cards[OWL].abilities != before
    assert bots.choose(match, "red") in match.options("red")
    match.play("red", "choose #2")
    assert stunned(resolve(match)) == [2]


def test_an_action_by_hand_that_waits_for_consent_keeps_its_meaning(monkeypatch):
    play(match := start(front=[TOAD]), "do draw a card")
    monkeypatch.setattr(manual, "by_hand", lambda text, names: by_hand("gain 1 endurance", names))
    assert len(play(Match.loads(match.dumps()), "yes")["red"]["hand"]) == 1


def test_so_does_one_that_version_1_saved():
    link = {"side": 0, "kind": "do", "power": 1, "id": 4, "stage": "resolving", "text": "draw a card"}
    assert len(play(Match.loads(version_1(link, front=[TOAD], decider=1)), "yes")["red"]["hand"]) == 1


@pytest.mark.parametrize("released", [False, True])
def test_a_power_used_this_turn_stays_used(grammar, released):
    play(match := start(front=[OWL]), "use Owl power 2", "pass", "pass")
    match = grammar(version_1(used=[1]) if released else match.dumps(), backwards)
    assert [order for order in match.options("red") if order.startswith("use")] == ["use #1 power 2"]
    match.play("red", "use #1 power 2 at #2")


OWLS_STUN = {
    "side": 0,
    "kind": "power",
    "card": OWL,
    "source": 1,
    "id": 4,
    "stage": "ready",
    "targets": [[2]],
}


@pytest.mark.parametrize("reread", [backwards, unreadable])
def test_a_version_1_effect_that_no_longer_fits_is_played_by_hand(grammar, reread):
    match = grammar(version_1(OWLS_STUN), reread)
    assert match.view("blue")["chain"][0]["arrows"] == [2]
    play(match, "pass", "pass")
    assert "by hand" in match.prompt("red")
    view = play(match, "do stun #2", "done")
    assert (view["chain"], stunned(view), view["red"]["endurance"]) == ([], [2], 50)


def twist(text, **progress):
    card = f"Ruse | plot twist | cost 0 | text {text}"
    return {"side": 0, "kind": "play", "card": card, "id": 4, "held": True, "stage": "resolving", **progress}


@pytest.mark.parametrize(
    ("link", "endurance"),
    [
        (twist("Discard two cards. Gain 1 endurance.", picks=1), 51),
        (twist("Discard a card. Gain 1 endurance. Discard a card. Gain 2 endurance.", at=2), 52),
        (twist("Search your deck for a character card. Discard a card.", at=2, it=[BLUE[0]]), 50),
        (
            twist("KO a character you control. Gain endurance equal to its ATK. Discard a card.", at=2),
            50,
        ),
    ],
)
def test_a_half_resolved_effect_of_version_1_does_only_what_is_left(link, endurance):
    view = play(Match.loads(version_1(link, hand=[BLUE[1]] * 3)), f"choose {BLUE[1]}")
    assert (view["chain"], len(view["red"]["hand"]), view["red"]["endurance"]) == ([], 2, endurance)


def test_version_1_remembers_the_last_values_of_what_paid_a_cost():
    card = "Crow | character | cost 1 | 1/1"
    card += " | text KO a character you control >>> Gain endurance equal to its ATK."
    paid = {"card": card, "targets": [], "it": [BLUE[0]], "it_zone": "pile", "it_last": [7, 3, 2]}
    view = play(Match.loads(version_1(OWLS_STUN | paid, front=[card])), "pass", "pass")
    assert view["red"]["endurance"] == 57


def test_version_1_cards_play_on_if_they_were_shown_and_else_wait_to_be_accepted():
    match = Match.loads(version_1(hand=[FLOOR]))
    match.play("red", "use Owl power 2; play Floor; done")
    assert match.prompt("blue").startswith("Red wrote Floor at a time that was not recorded.")
    match.play("blue", "accept")
    assert match.waiting() == ["red"]


def test_a_position_may_give_modifiers_used_powers_and_a_chain_in_shorthand():
    position = {
        "red": {"front": [{"card": OWL, "used": [1], "exhausted": True}]},
        "blue": {"front": BLUE},
        "modifiers": [{"piece": 1, "word": "ATK", "amount": 3}, {"piece": 3, "word": "cannot be stunned"}],
        "chain": [{"link": OWLS_STUN}, {"link": OWLS_STUN | {"id": 5, "targets": [[3]]}}],
    }
    view = resolve(match := tablejudge.start("vs", position=position))
    assert (stunned(view), view["red"]["front"][0]["atk"]) == ([2], 4)
    assert not [order for order in match.options("red") if order.startswith("use")]


def test_every_view_that_version_1_gave_opens_as_a_position():
    for sample in thawed("vs-decisions").values():
        for seat, known in sample["known"].items():
            if "options" in known and "chain" in known["view"]:
                old = Match.loads(sample["file"].encode())
                assert Match.begin(old.setup.current(), position=known["view"]).waiting() == [seat]
                break
