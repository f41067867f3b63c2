"""Every automatic card is played in generated positions: no crash, dead end or leak, and an effect.

For a pack of real cards: VS_POOL=pool.toml pytest -m soak -n 0 -s tests/games/vs/test_every_card.py
"""

import os
from collections import Counter

import pytest

import tablejudge
from tablejudge.games.vs import game as vs
from tests.exercise.playing import NEVER_APPLIED, NEVER_USED, NO_DIFFERENCE, SEEN, exercise, powers_of

GAME = tablejudge.start("vs").game


def outcomes(game, key, tries):
    card = game.cards[key]
    return [exercise(game, card, power, tries) for power in powers_of(card) if card.kind and not card.manual]


def heron(text):
    return f"Night Heron | character | cost 1 | 3/3 | team Skywatch | text {text}"


def test_every_power_of_our_own_cards_has_an_effect_that_can_be_seen():
    found = {title: {*outcomes(GAME, title, 60)} for title in GAME.cards.pack.cards}
    assert {title: some for title, some in found.items() if some - {SEEN}} == {}
    assert sum(map(bool, found.values())) > 30


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("Whenever Night Heron attacks, gain 0 endurance.", NO_DIFFERENCE),
        ("Activate >>> Choose a character you control.", NO_DIFFERENCE),
        (
            "Whenever Night Heron attacks, if you control no characters, draw a card.",
            NEVER_USED,
        ),
        ("Night Heron gets +0 ATK.", NEVER_APPLIED),
    ],
)
def test_a_power_that_does_nothing_is_found_out(text, outcome):
    assert outcomes(GAME, heron(text), 5) == [outcome]


def test_a_leak_is_found_out(monkeypatch):
    view = vs.view
    monkeypatch.setattr(vs, "view", lambda state, _: view(state, tablejudge.core.events.Viewer(GAME.seats)))
    with pytest.raises(AssertionError, match="a leak"):
        outcomes(GAME, heron("Activate >>> Draw a card."), 5)


@pytest.mark.soak
def test_a_pool_of_cards_plays_without_a_fault():
    game = tablejudge.start("vs", pack=os.environ.get("VS_POOL")).game
    powers, cards, faults = Counter(), Counter(), []
    for title in game.cards.pack.cards:
        try:
            found = outcomes(game, title, 20)
        except Exception as fault:
            faults.append(f"{fault!r} {fault.__notes__}")
            continue
        powers.update(found)
        cards["all" if {*found} == {SEEN} else "some" if SEEN in found else "none"] += bool(found)
        if unseen := {*found} - {SEEN}:
            print(f"{title}: {'; '.join(sorted(unseen))}")
    print(f"Powers: {dict(powers)}\nCards, by how many of their powers were seen: {dict(cards)}")
    assert not faults
    assert powers[SEEN] >= 0.9 * powers.total()
