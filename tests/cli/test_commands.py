import json
from pathlib import Path

import pytest

import tablejudge
from tablejudge.match.replay import replay_json

POSITION = """
phase = "fire"
red = { craft = { MB = "d1" }, hand = ["attack 4"] }
blue = { craft = { TP = "d2", TF = "d4" }, lost = 5 }
"""
EXAMPLE = """
game = "battlechess"
[[example]]
title = "A bomber is slow"
rules = ["TIE-12"]
position.red = { craft = { TB = "c1" }, hand = ["move 4"] }
steps = [{ seat = "red", order = "move 4: TB c1-c5", refused = "RULE" }]
"""


def test_a_match_is_refereed_in_a_file(run):
    Path("p.toml").write_text(POSITION)
    assert run("new", "battlechess", "m.json", "-o", "dogfights=pilots", "--position", "p.toml").code == 0
    assert json.loads(run("show", "m.json", "--as", "red", "--json").out)["blue"]["craft"]["TP"] == "cloaked"
    assert "(bTP)" in run("show", "m.json", "--as", "Blue").out
    assert "bTP" not in run("show", "m.json").out
    for seat, *words in (["red", "attack 4: MB d1xd4"], ["blue", "pass"], ["blue", "score", "-5"]):
        assert run("order", "m.json", seat, *words).code == 0
    assert "Won by Red" in run("order", "m.json", "red", "score 1").out

    Path("replay.json").write_bytes(replay_json(tablejudge.load("m.json").dumps(), "red"))
    assert "(bTP)" in run("show", "replay.json", "--step", "0").out


def test_a_mistake_gets_one_line_and_loses_nothing(run):
    run("new", "battlechess", "m.json")
    before, [seat] = Path("m.json").read_bytes(), tablejudge.load("m.json").waiting()
    for arguments, code, cause in [
        (["order", "m.json", seat, "mvoe \x1b[2J"], 1, "cannot read"),
        (["order", "m.json", "green", "pass"], 2, 'no seat "green"'),
        (["new", "battlechess", "m.json"], 2, "already exists"),
        (["new", "battlechess", "n.json", "-o", "draw_after=soon"], 2, "draw_after"),
        (["show", "missing.json"], 2, "No such file"),
        (["check", "battlechess", "m.json"], 2, "no decks"),
    ]:
        ended = run(*arguments)
        assert (ended.code, ended.err.count("\n"), "\x1b" in ended.err) == (code, 1, False)
        assert cause in ended.err
    assert Path("m.json").read_bytes() == before


def test_rules_are_found_by_id_or_by_words(run):
    [rule] = json.loads(run("rules", "battlechess", "tie-38", "--json").out)
    assert (rule["id"], rule["origin"], rule["examples"]) == ("TIE-38", "official", 2)
    assert run("rules", "battlechess", "tracter", "beam").out.startswith("TIE-H07")


def test_judge_explains_each_step_and_fails_a_wrong_example(run):
    Path("e.toml").write_text(EXAMPLE.replace("RULE", "TIE-38"))
    assert run("judge", "e.toml").code == 0
    Path("e.toml").write_text(EXAMPLE.replace("RULE", "TIE-35"))
    ended = run("judge", "e.toml")
    assert ended.code == 1
    assert "expected a refusal under TIE-35" in ended.out


@pytest.mark.parametrize("change", [[[["nowhere", 3], 1]], 7])
def test_damage_to_an_early_step_is_named_when_that_step_is_read(run, tmp_path, change):
    match = tablejudge.start("battlechess", seed=1, draw_after=0)
    while len(match.history.entries) < 120:
        match.play(seat := match.waiting()[0], match.options(seat)[-1])
    record = json.loads(match.dumps())
    record["steps"][5]["change"] = change
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert run("show", "game.json").code == 0
    assert "is damaged" in run("show", "game.json", "--step", 9).err


def test_a_card_with_code_of_its_own_names_its_class(run):
    assert "rules/cards/attack.py" in run("rules", "bpre", "full", "send").out.replace("\\", "/")
