"""A contributor adds a decision by editing one file."""

import subprocess
import sys
from pathlib import Path

import pytest

import tablejudge

SALUTE = """

from tablejudge.games.{game}.rules.step import Question


class Salute(Question, frozen=True):
    rules, words = ("TJ-01",), ("salute", "stand still")

    def prompt(self, play, seat):
        return "Do you salute?"

    def answered(self, play, seat, word):
        if play.log and word == "salute":
            play.log.say(f"{{seat.title()}} salutes.")
"""
EDITS = {
    "attacktix": """
    kind = "salute"


def begin(play, seat, usual=begin):
    usual(play, seat)
    play.push(Salute(seat))
""",
    "battlechess": """
    def asked(self, play):
        return [SEATS[play.state.turn]]


def start_turn(play, usual=start_turn):
    usual(play)
    play.state.steps.append(Salute())
    play.state.steps.insert(1, Salute())  # and again, as the turn ends
""",
    "bpre": """
    def asked(self, play):
        return ["defender"]


def _clean_up(play, usual=_clean_up):
    play.next(Salute())
    usual(play)
""",
}
PLAY = """
import sys
from importlib.util import spec_from_file_location
import tablejudge
from tablejudge import Match, bots
from tablejudge.match.conformance import check_game

game = sys.argv[1]

class EditedFile:
    def find_spec(name, path, target=None):
        return spec_from_file_location(name, "turn.py") if name.endswith(f"{game}.rules.turn") else None

sys.meta_path.insert(0, EditedFile)
options = {"attacktix": {"toys": True, "rounds": 2}, "battlechess": {"draw_after": 6}, "bpre": {}}[game]
match = tablejudge.start(game, seed=1, **options)
while match.prompt(seat := match.waiting()[0]) != "Do you salute?":
    match.play(seat, match.stage.spell(match.state, match.stage.idle(match.state, seat)))
match = Match.loads(match.dumps())
salute, other = match.offer(seat)
assert (salute.label, other.label) == ("Salute", "Stand still")
for bot in ("random", "greedy"):
    assert bots.choose(match, seat, bot) in (salute.order, other.order)
match.preview(seat, other.order)
match.play(seat, salute.order.upper())
assert f"{seat.title()} salutes." in match.log(None)
if game != "bpre":  # a whole mission takes too long
    check_game(game, options, seed=1, share=0.5)
"""


@pytest.mark.parametrize("game", EDITS)
def test_a_question_needs_no_edit_to_the_notation_views_or_bots(tmp_path, game):
    original = Path(tablejudge.__file__).parent / f"games/{game}/rules/turn.py"
    edited = original.read_text("utf-8") + SALUTE.format(game=game) + EDITS[game]
    (tmp_path / "turn.py").write_text(edited, "utf-8")
    done = subprocess.run([sys.executable, "-c", PLAY, game], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
