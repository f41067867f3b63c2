"""Each reader past its limits, in a process that is killed if it takes much memory or processor time."""

import json
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")

MEMORY, SECONDS = 700_000_000, 20
HUGE, DEEP = 9_000_000, 100_000
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))

PACK = "new battlechess game.json --pack FILE"
POSITION = "new battlechess game.json --position FILE"
HEADER = '{"format": "tablejudge match", "version": 1, '
CASES = {
    "an endless deck": ("check vs /dev/zero", "", "larger than"),
    "an endless match file": ("show /dev/zero", "", "larger than"),
    "an endless pilot file": ("pilot /dev/zero", "", "larger than"),
    "a long deck": ("check vs FILE", "1 Card\n" * 10_000, "longer than"),
    "a deck of many lines": ("check vs FILE", "1 Skid\n" * 5_000, "lines"),
    "a long line in a squad": ("check attacktix FILE", "1 " + "x" * 50_000, "longer than"),
    "a huge count in a force": ("check bpre FILE", "999999999 Scout", "more than"),
    "entities in a deck": ("check vs FILE", f'<!DOCTYPE d [<!ENTITY e0 "x">{LAUGHS}]><d>&e9;</d>', "XML"),
    "a huge card list": ("import vs FILE", "name,cost\n" + "x,1\n" * (HUGE // 4), "larger than"),
    "a card list of a million rows": ("import vs FILE", "name,type\n" + "x,plot\n" * 1_000_000, "more than"),
    "a roster of a million rows": ("teams FILE", "name,team\n" + "x,red\n" * 1_000_000, "roster"),
    "a huge pack": (PACK, "# " + "x" * HUGE, "larger than"),
    "a deep pack": (PACK, "game = 'battlechess'\nx = " + "[" * DEEP, "nested"),
    "a long dotted key": (PACK, "game = 'battlechess'\n" + "a." * DEEP + "a = 1", "nested"),
    "a pack of deep tables": (PACK, "game = 'battlechess'\n[" + "a." * 900 + "a]", "nested"),
    "a huge deck of cards": (PACK, "game = 'battlechess'\ndeck.defense = 1000000000", "deck"),
    "a huge number": (PACK, "game = 'battlechess'\ndeck.defense = " + "9" * DEEP, "TOML"),
    "a deep position": (POSITION, '{"red": ' + "[" * DEEP, "cannot be read"),
    "a position with a huge hand": (POSITION, json.dumps({"red": {"hand": ["defense"] * 500_000}}), "many"),
    "a deep example": ("judge FILE", "game = 'vs'\n[[example]]\noptions = " + "{a = " * DEEP, "nested"),
    "an example of endless steps": (
        "judge FILE",
        "game = 'battlechess'\n[[example]]\ntitle = 'x'\nrules = []\nsteps = [" + "{}," * 500_000 + "]",
        "steps",
    ),
    "a deep match file": ("show FILE", HEADER + '"x": ' + "[" * DEEP, "damaged"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused_in_one_sentence(case, tmp_path):
    command, text, cause = CASES[case]
    (tmp_path / "FILE").write_text(text)
    line = [sys.executable, "-m", "tablejudge", *command.split()]
    done = subprocess.run(line, cwd=tmp_path, preexec_fn=capped, capture_output=True, text=True)
    assert (done.returncode, cause in done.stderr, len(done.stderr) < 400) == (2, True, True), done.stderr[
        -600:
    ]
