import json
import re
from pathlib import Path

from tablejudge.match.reference.coverage import is_held_out

PAGE = (Path(__file__).parents[2] / "docs" / "card-text.md").read_text("utf-8")
LIST = """name,type,cost,text
Tea Break,plot twist,1,Draw a card.
Lullaby,plot twist,1,Draw 2 lullabies.
Nocturne,plot twist,1,Draw 3 lullabies.
Medley,plot twist,1,"Draw 4 lullabies.
Stun target character loudly."
"""


def test_the_docs_example_is_what_the_command_prints(run, tmp_path):
    (tmp_path / "cards.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1])
    shown = re.search(r"```console\n.*?\n(.*?)```", PAGE, re.S)[1]
    assert run("card", "vs", "Night", "Heron", "--pack", tmp_path).out.split() == shown.split()


def test_a_card_tells_what_is_left_to_the_players(run):
    out = run("card", "vs", "Test | plot twist | cost 1 | text Draw a card. | text Draw 2 lullabies.").out
    assert "draw 1 card" in out
    assert "Left to the players\n  Draw 2 lullabies." in out


def test_coverage_ranks_constructions_by_the_cards_that_each_would_unlock(run, tmp_path):
    (file := tmp_path / "cards.csv").write_text(LIST)
    found = json.loads(run("coverage", "vs", file, "--json").out)
    assert found["all"] == {"automatic": 1, "cards": 4}
    assert [(one["unlocks"], one["stops"]) for one in found["unread"]] == [
        (["Lullaby", "Nocturne"], ["Lullaby", "Nocturne", "Medley"]),
        ([], ["Medley"]),
    ]
    assert "Fully automatic: 1 of 4 cards (25.0%)." in run("coverage", "vs", file).out


def test_a_fifth_is_measured_apart_and_left_out_of_the_ranking(run, tmp_path):
    names = [f"Song {number}" for number in range(200)]
    rows = "".join(f"{name},plot twist,1,Draw 2 lullabies.\n" for name in names)
    (file := tmp_path / "cards.csv").write_text(f"name,type,cost,text\n{rows}")
    found = json.loads(run("coverage", "vs", file, "--hold-out", "--json").out)
    assert 25 < found["held_out"]["cards"] < 55
    assert found["unread"][0]["stops"] == [name for name in names if not is_held_out(name)]


def test_a_card_that_is_looked_up_in_the_rules_comes_with_its_reading(run):
    assert "The referee reads: Effect: draw 1 card." in run("rules", "vs", "shared", "lantern").out
    assert "The referee reads" not in run("rules", "vs", "VS-01").out
