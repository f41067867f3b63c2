from random import Random

import pytest

import tablejudge
from tablejudge.bots.players import choose
from tablejudge.core.errors import BadInput
from tablejudge.match.setup import make_setup

MISSION = """game = "bpre"

[missions."Mt. Hope"]
size = [20, 20]
assaulter = [0, 0, 20, 3]
defender = [0, 12, 20, 20]
objectives = [{ area = [5, 12, 10, 18] }]
buildings = [{ area = [5, 12, 10, 18] }]
doors = [
    { at = [7, 12] },
    { at = [10, 15] },
]

[[missions."Mt. Hope".cover]]
line = [2, 8, 6, 8]
"""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[10, 15]", "[11, 15]", "line 11: the door at 11,15 is not on a wall"),
        ("[10, 15]", "[8, 12]", "line 11: the door at 8,12 is wider"),
        ("[7, 12] }", "[7, 12], widht = 2 }", "line 10: unknown field widht"),
        ("[20, 20]", "[20, 2000]", "line 4: expected float <= 72"),
        ("[2, 8, 6, 8]", "[2, 8, 26, 8]", "line 14: 26,8 is off the 20 by 20 table"),
        ("[0, 0, 20, 3]", "[0, 3, 20, 0]", "line 5: an area must"),
        ("size = [20, 20]\n", "", "line 3: missing field size"),
        ("[7, 12] },", "[7, 12 },", "line 10"),
    ],
)
def test_a_broken_mission_is_refused_with_the_line_and_the_cause(tmp_path, old, new, cause):
    (path := tmp_path / "hope.toml").write_text(MISSION.replace(old, new))
    with pytest.raises(BadInput, match=cause):
        tablejudge.start("bpre", pack=path, mission="Mt. Hope")


def test_a_mission_from_a_pack_is_played_to_its_end(tmp_path):
    (path := tmp_path / "hope.toml").write_text(MISSION)
    match, rng = tablejudge.start("bpre", seed=1, pack=path, mission="mt hope"), Random(1)
    while waiting := match.waiting():
        match.play(waiting[0], choose(match, waiting[0], "greedy", rng))
    assert match.result.rule == "BPR-H18"


def test_an_owner_enters_the_printed_numbers(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        'game = "bpre"\n[units]\nMerc = { save = 9, origins = { save = "official" } }'
    )
    merc = tablejudge.start("bpre", pack=path).view(None)["sheet"]["units"]["Merc"]
    assert (merc["save"], merc["origins"]["save"], merc["origins"].get("hit")) == (9, "official", None)


def report(text, mission="Compound Raid", seat=None):
    return make_setup("bpre", {"mission": mission}).rules().contents.check_list(text, seat)


@pytest.mark.parametrize(
    "text",
    [
        "1 Advisor\n3 Assaulter + Respirator\n1 Kill, Not Capture",
        "My raid\r\n\r\nUnits:\r\n- advisor (50 CP)\r\n"
        "- 3x ASSAULTER with respirator - 75 pts\r\nCards\r\nkill not capture",
        'Qty;Name\n1;Scorch Advisor\n3;Assaulter (Respirator)\n1;"Kill, Not Capture"',
    ],
)
def test_a_force_is_read_as_people_write_it(text):
    read = report(text)
    assert [(e.count, e.name) for e in read.entries] == [
        (1, "Advisor"),
        (3, "Assaulter + Respirator"),
        (1, "Kill, Not Capture"),
    ]
    assert (read.problems, read.count) == ([], 4)
    assert "125 of 150" in read.summary


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8 Assaulter", "costs 160 CP"),
        ("2 Advisor", "allows 1"),
        ("1 Assaulter\n1 Merc", "cannot fight together"),
        ("1 Merc\n1 Muhtasib\n1 SPEAR Marksman", "cannot fight together"),
        ("1 Muhtasib\n4 Shurta\n1 Assistant PKM Gunner", "5 Shurta-class"),
        ("1 Muhtasib + Respirator", "cannot take"),
        ("1 Merc\n1 React to Contact", "for Scorch"),
        ("1 Merc\n2 Full Send", "different"),
        ("1 Merc\n1 Drone Swarm", "not an Intervention"),
        ("1 Merc\nWave 1\n1 Merc", "no wave 1"),
        ("2 Asaulter", "did you mean"),
    ],
)
def test_a_force_that_breaks_a_limit_is_told_why(text, cause):
    assert any(cause in problem.message for problem in report(text).problems)


@pytest.mark.parametrize("line", ["3 Second Rule", "- 3 second rule", "1 3 Second Rule", "3 Second Rule,1"])
def test_a_number_in_a_cards_name_is_no_count(line):
    assert [(e.count, e.name) for e in report(f"1 Merc\n{line}").entries][1] == (1, "3 Second Rule")


def test_a_quick_reaction_force_costs_less_and_is_the_defenders():
    assert "60 of 150" in report("1 Muhtasib\nQRF\n2 Merc\n1 Muhtasib\n1 Shurta").summary
    assert report("1 Merc\nQRF\n1 Merc", seat="assaulter").problems


def test_check_reads_the_mission_from_the_force(run, tmp_path):
    (tmp_path / "force.txt").write_text("Dead Air\n10 Assaulter")
    assert "200 of 200" in run("check", "bpre", "force.txt").out


@pytest.mark.parametrize(
    "text",
    [
        "Dead Air (200 CP)\n10 Assaulter",
        "Dead Air - 200 points\n10 Assaulter",
        "Dead Air\r10 Assaulter (200 CP)\r",
        "\ufeff\r\nMission: Dead Air,\r\nQty,Unit\r\n10,Assaulter",
    ],
)
def test_the_mission_line_is_found_however_the_force_was_saved(text):
    assert ("200 of 200" in report(text).summary, report(text).notes) == (True, [])


def test_a_subheading_does_not_end_the_quick_reaction_force():
    read = report("1 Muhtasib\nQRF (30 CP)\nHired guns\n1 Merc")
    assert [entry.note for entry in read.entries] == ["Force", "QRF"]
