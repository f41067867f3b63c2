"""A contributor adds a decision by editing one file."""

import shutil
import subprocess
import sys
from pathlib import Path

import tablejudge

SALUTE = """

from tablejudge.games.battlechess.rules.step import Question


class Salute(Question, frozen=True):
    rules, words = ("TIE-24",), ("salute", "pass")

    def asked(self, play):
        return (SEATS[play.state.turn],)

    def apply(self, play, seat, order):
        if play.log and str(order) == "salute":
            play.log.say(f"{SIDES[play.state.turn]} salutes.")


usual_start = start_turn


def start_turn(play):
    usual_start(play)
    play.state.steps.append(Salute())
    play.state.steps.insert(1, Salute())  # and again, as the turn ends
"""
PLAY = """
import tablejudge
from tablejudge import Match, bots
from tablejudge.match.conformance import check_game

match = Match.loads(tablejudge.start("battlechess", seed=1).dumps())
[seat] = match.waiting()
assert {option.order: option.label for option in match.offer(seat)} == {"salute": "Salute", "pass": "Pass"}
match.play(seat, "Salute")
assert match.log(None)[-1] == f"{seat.title()} salutes."
while match.waiting() and len(match.history.entries) < 200:
    match.play(match.waiting()[0], bots.choose(match, match.waiting()[0], "greedy"))
check_game("battlechess", {"draw_after": 6}, seed=1, share=0.5)
"""


def test_a_question_needs_no_edit_to_the_notation_views_or_bots(tmp_path):
    unwanted = shutil.ignore_patterns("client", "attacktix", "bpre", "vs")
    package = shutil.copytree(Path(tablejudge.__file__).parent, tmp_path / "tablejudge", ignore=unwanted)
    with (package / "games/battlechess/rules/turn.py").open("a", encoding="utf-8") as file:
        file.write(SALUTE)
    done = subprocess.run([sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
