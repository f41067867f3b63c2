"""Whatever a card says, it is read or left to the players, with work in proportion to its length."""

from random import Random

import pytest

import tablejudge
from tablejudge.games.vs.language import parser
from tablejudge.games.vs.language.words import split
from tablejudge.games.vs.model.cards import prepare
from tablejudge.games.vs.model.pack import MAX_TEXT, Printed
from tests.games.vs.test_card_text import TAUGHT

CARDS = tablejudge.start("vs").game.cards
SENTENCES = [split(text) for _, text in TAUGHT]
WORDS = [
    *sorted({word for words in SENTENCES for word in words}),
    *'"()[]<>{}|\n#\0\ue000\u00b2\u0663',
    "999999",
    "#1",
]
KINDS = ("character", "equipment", "location", "plot twist")


def read(text, kind):
    """As a pack's card, and as one that a player wrote, whose names are guessed at."""
    for key in "Night Heron", "Night Heron | written":
        card = prepare(key, Printed(type=kind, cost=1, atk=1, defense=1, text=text), CARDS.vocabulary)
        assert card.manual == bool(card.unread)
        assert all(line[0].isupper() for line in card.reading)


def garbled(rng):
    words = [*rng.choice(SENTENCES)]
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(words) + 1), rng.choice(SENTENCES)
        start = rng.randrange(len(other))
        words[at : at + rng.randrange(3)] = rng.choice(
            ([], [rng.choice(WORDS)], other[start : start + 6], other)
        )
    return " ".join(words)


@pytest.mark.parametrize("seed", range(4))
def test_garbled_text_is_read_or_left_to_the_players(seed):
    rng = Random(seed)
    for _ in range(400):
        read(garbled(rng), rng.choice(KINDS))


@pytest.mark.parametrize(
    ("start", "repeated", "end"),
    [
        ("Stun target character ", "adjacent to a character ", "."),
        ("Stun target ", "Skywatch ", "character."),
        ("Stun target ", "Aa Bb or ", "Cc character."),
        ("Stun a character ", "or a character ", "."),
        ("", "If you control a location, ", "draw a card."),
        ("", "You may ", "draw a card."),
        ("Draw a card", " and draw a card", "."),
        ("Draw a card", " unless any player pays 1 endurance", "."),
        ("", "Draw a card. ", ""),
        ("Draw a card. ", "If you have the initiative, instead, draw a card. ", ""),
        ("You may draw a card. ", "If you do, you may draw a card. ", ""),
        ("Gain endurance equal to ", "twice ", "its cost."),
        ("", "(", ""),
        ("", '"', ""),
        ("", "A", ""),
    ],
)
@pytest.mark.parametrize("length", [150, 400, MAX_TEXT])
def test_the_longest_text_takes_little_work(start, repeated, end, length, monkeypatch):
    steps, walk = [], parser._Reading._walk
    monkeypatch.setattr(parser._Reading, "_walk", lambda *given: steps.append(1) or walk(*given))
    text = start + repeated * ((length - len(start + end)) // len(repeated)) + end
    read(text, "plot twist")
    assert len(steps) < 300_000
