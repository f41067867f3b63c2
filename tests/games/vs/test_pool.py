"""Random decks from a large pool of cards. For a pool of your own, as `tablejudge import vs` saves it:

VS_POOL=pool pytest -m soak tests/games/vs/test_pool.py
"""

import os
from collections import Counter
from functools import cache
from random import Random

import pytest

from tablejudge.match import match as matches
from tablejudge.match.conformance import check_game
from tablejudge.match.setup import make_setup

TEAMS = ("Lantern Guild", "Mudlarks")
POWERS = (
    "When this card enters play, look at the top three cards of your deck. Put one into your hand and the"
    " rest on the bottom of your deck.",
    "Activate >>> Look at an opponent's hand.",
    "When this card enters play, reveal the top card of your deck. If it is a character card, draw a card.",
    "Activate >>> Look at target opponent's hand and choose a card. That player discards that card.",
    "Whenever this card attacks, you may search your deck for a plot twist card, reveal it, and put it into"
    " your hand.",
    "Activate >>> Return a face-down resource you control to your hand.",
    "Whenever this card becomes stunned, each player discards a card.",
    "Activate >>> Look at the top card of an opponent's deck.",
    "When this card enters play, put a card from your hand on top of your deck.",
    "Reservist.",
    "Substitute.",
    "Activate >>> Rally for a character card.",
    "Activate >>> Target opponent discards a card at random.",
    "Activate >>> Look at target face-down resource.",
)


def made_up_pool():
    cards = {}
    for number in range(48):
        cost, team, text = number % 4 + 1, TEAMS[number // 24], POWERS[number % len(POWERS)]
        stats = {"cost": cost, "atk": 2 * cost, "def": 2 * cost - number % 2}
        name = f"Extra {'BCDFGHJK'[number // 6]}{'aeiouy'[number % 6]}x"
        cards[name] = {"type": "character", "teams": [team], "text": text, **stats}
    for number, text in enumerate(power.partition(">>> ")[2] for power in POWERS if ">>>" in power):
        cards[f"Ruse {'BCDFGHJK'[number]}o"] = {"type": "plot twist", "cost": 1, "text": text}
    return [{"cards": cards}]


@cache
def pool(path):
    return make_setup("vs", {}, matches.overlays_at("vs", path) if path else made_up_pool())


def random_deck(cards, rng):
    """Mostly of one team, so that cards which name it have something to work on."""
    playable = [title for title, printed in cards.pack.cards.items() if not printed.missing()]
    others = [title for title in playable if cards.pack.cards[title].type != "character"]
    roster, deck = cards.rosters[rng.choice([*cards.rosters])], Counter()
    for titles, size in ((roster, 34), (others, 52), (playable, 60)):
        while deck.total() < size:
            title = rng.choice(titles)
            deck[title] += deck[title] < 4
    return "\n".join(f"{copies} {title}" for title, copies in deck.items())


def decks(setup, seed):
    rng = Random(seed)
    return {seat: random_deck(setup.rules().cards, rng) for seat in ("red", "blue")}


def check(monkeypatch, path, seed, share):
    setup = pool(path)
    monkeypatch.setattr(matches, "make_setup", lambda *_: setup)  # so that the pool is read only once
    assert check_game("vs", {"lists": decks(setup, seed)}, seed, share).result


def test_the_made_up_pool_is_automatic():
    cards = pool(None).rules().cards
    assert [title for title in made_up_pool()[0]["cards"] if cards[title].manual] == []


def test_cards_that_look_at_secrets_conform(monkeypatch):
    check(monkeypatch, None, seed=0, share=0.02)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(250))
def test_500_random_decks_conform(monkeypatch, seed):
    check(monkeypatch, os.environ.get("VS_POOL"), seed, float(os.environ.get("VS_SHARE", "0.02")))


def test_an_unknown_deck_is_guessed_from_the_team_that_it_has_shown():
    setup = pool(None)
    shown = setup.rules().cards.rosters[TEAMS[1]][:3]
    position = {"blue": {"front": shown, "hand": ["?"] * 5}}
    blue = (match := matches.Match.begin(setup, seed=1, position=position)).state.players[1]
    assert {match.game.cards.printed(key).teams[0] for key in blue.hand + blue.deck} == {TEAMS[1]}
