"""What the map editor is told of a map."""

import msgspec
import pytest

from tablejudge.games.bpre.interface.map_editor import answer
from tablejudge.match.setup import make_setup, pack_overlays

YARD = {
    "size": [26, 26],
    "assaulter": [0, 0, 26, 3],
    "defender": [0, 14, 26, 26],
    "objectives": [{"area": [10, 18, 16, 24], "name": "the safe"}],
}
VAULT = {"buildings": [{"area": [9, 17, 17, 25]}]}


def read(name="Yard", **changes):
    return make_setup("bpre", {}).rules().contents.read_draft(name, YARD | changes)


def test_a_map_is_a_file_that_plays():
    reading, text = read(name='Bob\'s "shed"', **VAULT, doors=[{"at": [12, 17]}])
    assert "area = [9, 17, 17, 25]\n" in text
    assert make_setup("bpre", reading.options, pack_overlays({"shed": text})["bpre"]).rules().rules.doors


@pytest.mark.parametrize(
    ("changes", "message", "at"),
    [
        ({"objectives": []}, "the map needs an objective: choose Objective, and drag one out", ""),
        ({"size": [26, -4]}, "the table's depth must be a number from 10 to 72", "size.1"),
        ({"turns": 2.5}, "turns must be a whole number from 1 to 30", "turns"),
        ({"points": 0}, "CP a side must be a whole number from 5 to 500", "points"),
        ({"walls": [[0, 5, 1, 5]] * 81}, "walls may number at most 80", "walls"),
        (
            {"doors": [{"at": [3, 3], "width": 0}]},
            "the width of door 1 must be a number from 1 to 12",
            "doors.0",
        ),
        ({"doors": [{"at": [3, 3]}]}, "door 1: the door at 3,3 is not on a wall", "doors.0"),
        ({"defender": [0, 14, 30, 26]}, "the Defender zone: 30,26 is off the 26 by 26 table", "defender"),
    ],
)
def test_a_fault_is_put_in_the_editors_words_and_the_file_opens_again(changes, message, at):
    reading, text = read(**changes)
    assert [(problem.message, problem.at) for problem in reading.problems] == [(message, at)]
    assert read(**answer({"ask": "open", "text": text})["Yard"]) == (reading, text)


def test_a_map_cannot_take_a_bundled_missions_name():
    assert "another name" in read(name="compound raid")[0].problems[0].message


@pytest.mark.parametrize(
    ("changes", "warned"),
    [
        (VAULT, ["objectives.0"]),
        (VAULT | {"windows": [{"at": [12, 17], "width": 0.75}]}, ["objectives.0"]),
        (VAULT | {"windows": [{"at": [12, 17], "width": 1.5}]}, []),
        (VAULT | {"doors": [{"at": [12, 17]}]}, []),
        ({"walls": [[0, 8, 26, 8]]}, ["objectives.0"]),
        ({"walls": [[0, 8, 24, 8]]}, []),
        ({"walls": [[5, 0, 5, 26]]}, []),  # only the zone's east part has a way
        ({"cover": [{"line": [0, 8, 26, 8], "depth": 1}]}, []),
        ({"cover": [{"line": [0, 8, 26, 8], "depth": 3}]}, ["objectives.0"]),  # too deep to cross (BPR-C11)
        ({"objectives": [{"area": [10, 18, 11, 19]}], "walls": [[10.5, 17, 10.5, 20]]}, ["objectives.0"]),
        ({"assaulter": [0, 0, 2, 2]}, ["assaulter"]),
        ({"qrf": [0, 10, 1, 11], "walls": [[0.5, 9, 0.5, 12]]}, ["qrf"]),
    ],
)
def test_an_objective_out_of_reach_or_a_cramped_zone_gets_a_warning(changes, warned):
    reading, _ = read(**changes)
    assert (reading.problems, [warning.at for warning in reading.warnings]) == ([], warned)


def test_the_bundled_missions_get_no_warning():
    setup = make_setup("bpre", {})
    for name, mission in msgspec.json.decode(setup.pack)["missions"].items():
        reading, _ = setup.rules().contents.read_draft(f"My {name}", mission)
        assert (reading.problems, reading.warnings) == ([], [])
