"""Each game's orders are known among other lines, and nothing that a notice shows is one."""

from random import Random
from types import SimpleNamespace

import pytest

import tablejudge
from tablejudge.core.errors import Refusal
from tablejudge.host.correspondence.slow_play import SlowPlay
from tablejudge.host.correspondence.state import SlowState
from tablejudge.host.mail.recognising import Kind, Notation
from tablejudge.match.catalogue import game_names

COURTESIES = [
    "Hi Bob,",
    "Hola,",
    "Hallo zusammen",
    "Thanks for the reminder.",
    "Sorry for the wait, it has been a busy week",
    "Nice move!",
    "Good game so far",
    "With best regards",
    "Von meinem iPhone gesendet",
    "Sent from my Galaxy A52",
    "Envoyé de mon iPad",
    "נשלח מה-iPhone שלי",
    "+44 20 7946 0000",
    "Le 2 janv. 2027 à 10:00, Arbitre a écrit :",
]
MISTYPED = {
    "attacktix": [
        "mvoe R1 toward B2",
        "walk R1 17,6",
        "R1 at B2",
        "edn",
        "fire Wickt at Han",
        "please end my turn",
    ],
    "battlechess": ["mvoe 3: TP h2-h5", "TP h2 to h5", "h2h5", "pas", "I pass", "blok", "TF: Ann", "resing"],
    "bpre": ["shot A1 D2", "A1 to 12,6", "please open A1 door 2", "doen", "play Ful Send", "kill D2"],
    "vs": ["recriut Soot", "I will recruit Soot", "Soot attacks Fuse", "stun #4", "play Rabbit Pnch", "kepe"],
}


def notation_of(match, seat):
    return Notation(SlowPlay(SimpleNamespace(match=match), SlowState()), seat)


def stops_play(notation, line):
    return notation.kind(line) is not Kind.PROSE


@pytest.mark.parametrize("game", game_names())
def test_a_mistyped_order_is_noticed_and_a_courtesy_is_not(game):
    match = tablejudge.start(game, seed=1)
    notation = notation_of(match, match.waiting()[0])
    assert [line for line in MISTYPED[game] if not stops_play(notation, line)] == []
    assert [line for line in COURTESIES if stops_play(notation, line)] == []


@pytest.mark.parametrize("game", game_names())
def test_every_order_of_a_game_is_known_and_no_line_of_its_board_or_prompt_is_one(game):
    match, rng = tablejudge.start(game, seed=2), Random(2)
    for _ in range(40):
        if match.result:
            break
        seat = match.waiting()[0]
        notation, options = notation_of(match, seat), match.options(seat)
        for order in options:
            assert notation.kind(order) is Kind.ORDER, order
        board = match.game.draw(match.game.view(match.state, match.viewer(seat)))
        for line in [match.prompt(seat), *board.splitlines()]:
            with pytest.raises(Refusal):
                match.preview(seat, line.strip())
        match.play(seat, rng.choice(options))


@pytest.mark.parametrize(
    ("game", "line", "below", "broken"),
    [
        ("bpre", "move A1 3,4", "5,6 7,8; done", True),
        ("bpre", "move A1 3,4", "then shoot D2", True),
        ("bpre", "move A1 3,4", "face 90", False),
        ("bpre", "shoot A1 D2", "Best,", False),
        ("attacktix", "call red", "Ann", False),
    ],
)
def test_an_order_that_may_go_on_in_the_next_line_is_noticed(game, line, below, broken):
    match = tablejudge.start(game, seed=1)
    assert notation_of(match, match.waiting()[0]).is_broken(line, below) == broken
