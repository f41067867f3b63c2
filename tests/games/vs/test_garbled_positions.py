"""A position can hold whole effects and steps, and anyone can type one."""

from functools import cache
from random import Random

import msgspec
import pytest

import tablejudge
from tablejudge import BadInput, Match
from tablejudge.core.events import Log, Viewer
from tablejudge.match.storage.changes import plain
from tests.games.vs.test_pool import decks, pool

PENDING = ("chain", "waiting", "lasting", "steps", "outside", "history", "reserved")
JUNK = [0, 1, 2, -1, -2, -10, 7, 999, 10**12, "", "#", "#1", "x", "target 1", "self", "you", None, [], True]
EAGER = ("resource", "recruit", "play", "use", "flip", "yes", "choose", "evade")


def eager(game, state, seat, rng):
    options = game.options(state, seat)
    keen = [order for order in options if order.verb in EAGER]
    return rng.choice(keen if keen and rng.random() < 0.8 else options)


@cache
def views(path=None, games=2):
    """One for each card and kind of question in some eager play."""
    game, found = pool(path).rules(), {}
    for seed in range(games):
        rng, chance = Random(seed), tablejudge.Chance(seed)
        state = game.start(decks(pool(path), seed), chance, None)
        for _ in range(400):
            for seat in game.waiting(state):
                key = (
                    tuple(link.card for link in state.chain[-1:] if link.kind != "recruit"),
                    type(state.steps[-1]),
                )
                if key not in found:
                    found[key] = plain(game.view(state, Viewer(game.seats))) | {"cards": {}}
                game.apply(state, seat, eager(game, state, seat, rng), chance)
    return list(found.values())


def places(data, name):
    """Each container and key within the data, with the name of the field that it is under."""
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        field = key if isinstance(data, dict) else f"{name} item"
        yield data, key, field
        yield from places(data[key], field)


def pending(view):
    return [
        place for part in PENDING for place in places(view[part][-4:], part) if place[2] != f"{part} item"
    ] + [(view[part], at, f"{part} item") for part in PENDING[:5] for at in range(len(view[part]))]


def garbled(samples, seed):
    """Some values are swapped for those of the same field elsewhere, which their types cannot refuse."""
    rng = Random(seed)
    view = plain(rng.choice(samples))
    others = [place for other in rng.sample(samples, 6) for place in pending(plain(other))]
    for _ in range(rng.randint(1, 3)):
        if found := [place for place in pending(view) if "history" not in place[2] or rng.random() < 0.1]:
            parent, key, field = rng.choice(found)
            alike = [data[at] for data, at, name in others if name == field and data[at] != parent[key]]
            if rng.random() < 0.15:
                del parent[key]
            else:
                parent[key] = rng.choice(alike if alike and rng.random() < 0.8 else JUNK)
    return view


def plays_on(setup, position, seed):
    try:
        match = Match.begin(setup, seed=seed, position=position)
    except BadInput:
        return False
    game, state, rng = match.game, match.game.copy(match.state), Random(seed)
    for _ in range(14):
        for seat in game.waiting(state):
            assert game.prompt(state, seat)
            assert game.offer(state, seat)
            game.apply(state, seat, rng.choice(game.options(state, seat)), tablejudge.Chance(1), Log())
    assert game.draw(game.view(state, Viewer(game.seats)))
    msgspec.json.decode(msgspec.json.encode(state), type=game.state_type)
    return True


def test_every_view_of_a_real_game_opens():
    assert all(Match.begin(pool(None), position=view).waiting() for view in views())


@pytest.mark.parametrize("tries", [150, pytest.param(10_000, marks=pytest.mark.soak)])
def test_a_garbled_position_is_refused_or_plays_without_a_fault(tries):
    opened = sum(plays_on(pool(None), garbled(views(), seed), seed) for seed in range(tries))
    assert 0 < opened < tries


YOU = {"is": "bound", "name": "you"}
GAIN = {"is": "endurance", "how": "gain", "player": YOU, "amount": 1}


def nested(wrap, inner, times):
    for _ in range(times):
        inner = wrap(inner)
    return inner


def effect(instruction):
    link = {"side": 0, "kind": "do", "stage": "ready", "effect": {"is": "power", "effect": [instruction]}}
    return {"chain": [{"link": link}]}


def every(inner):
    return {"is": "every", "tests": [{"is": "exists", "things": inner}]}


@pytest.mark.parametrize(
    ("position", "why"),
    [
        (effect(nested(lambda one: {"is": "repeat", "times": 300, "body": [one]}, GAIN, 4)), "too much to"),
        (effect({"is": "act", "verb": "KO", "things": nested(every, YOU, 12)}), "too much to work out"),
        (effect(nested(lambda one: {"is": "may", "then": [one]}, GAIN, 60)), "nested too deeply"),
        (effect(GAIN | {"player": {"is": "bound", "name": "#one"}}), "senseless bound"),
        ({"steps": [{"step": "priority"}]}, "not in an order"),
        ({"modifiers": [{"piece": 4, "word": "ATK"}]}, "a modifier is on nothing"),
        ({"outside": [{"id": -2, "card": "Wren", "side": 0, "owner": 0, "kind": "card"}]}, "no card outside"),
    ],
)
def test_a_senseless_position_is_refused_by_name(position, why):
    with pytest.raises(BadInput, match=why):
        tablejudge.start("vs", position=position)


def test_a_trigger_that_sets_itself_off_as_it_goes_on_the_chain_draws_the_game():
    owl = "Owl | character | cost 1 | 1/1 | text Activate >>> Stun target character."
    opponent = {"is": "every", "zones": ["players"], "whose": {"is": "bound", "name": "opponent"}}
    power = {
        "is": "power",
        "choices": [{"is": "choose", "name": "target 1", "things": opponent, "target": True}],
    }
    trigger = {"is": "trigger", "events": [{"is": "event", "happens": "is targeted"}], "power": power}
    lasting = {"ability": trigger, "link": {"side": 0, "kind": "power", "card": owl, "source": 1}}
    match = tablejudge.start("vs", position={"red": {"front": [owl]}, "lasting": [lasting]})
    match.play("red", "use #1 at #1")
    assert match.result.rule == "VS-H03"
