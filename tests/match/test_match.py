import json
from random import Random

import pytest

import tablejudge
from tablejudge import BadInput, Refusal, bots
from tablejudge.match.replay import replay

POSITION = {
    "red": {"craft": {"MB": "d1", "TF": "a1"}, "hand": ["move 2", "attack 4"]},
    "blue": {"craft": {"TF": "d4", "TP": "h8"}, "hand": ["defense"]},
}


def duel(**keywords):
    return tablejudge.start("battlechess", position=POSITION, **keywords)


def refusal(match, seat, text):
    with pytest.raises(Refusal) as caught:
        match.play(seat, text)
    return caught.value.rule


def played(orders, seed=1):
    match, rng = tablejudge.start("battlechess", seed=seed), Random(seed)
    while match.waiting() and len(match.history.entries) < orders:
        seat = match.waiting()[0]
        match.play(seat, bots.choose(match, seat, "random", rng))
    return match


def test_a_draft_is_undone_freely_and_unseen():
    match = duel()
    before = match.view("red"), match.view("blue"), match.log("blue")
    for order in ("move 2", "TF a1-a2", "undo", "undo"):
        match.play("red", order)
    assert (match.view("red"), match.view("blue"), match.log("blue")) == before
    assert refusal(match, "red", "undo") == "TJ-05"


def test_undo_ends_with_a_look_for_the_phantom_that_finds_nothing():
    match = duel()
    match.play("red", "move 2: TF a1-a3")
    assert refusal(match, "red", "undo") == "TJ-05"


def test_a_take_back_needs_consent_and_is_logged():
    match = duel()
    before = match.view("red")
    for order in ("move 2", "TF a1-a3", "take back"):
        match.play("red", order)
    assert refusal(match, "red", "allow") == "TJ-05"
    match.play("blue", "deny")
    assert match.view("red")["red"]["craft"]["TF"] == "a3"
    match.play("red", "Take Back")
    match.play("blue", "allow")
    assert match.view("red") == before
    assert "goes back" in match.log(None)[-1]


def test_a_take_back_can_be_withdrawn_by_whoever_asked():
    match = duel()
    for order in ("move 2: TF a1-a3", "take back"):
        match.play("red", order)
    assert refusal(match, "blue", "take back off") == "TJ-05"
    match.play("red", "take back off")
    assert refusal(match, "blue", "allow") == "TJ-05"
    assert match.view("red")["red"]["craft"]["TF"] == "a3"


def test_taking_back_a_pass_leaves_the_order_before_it():
    match = tablejudge.start("vs", seed=3)
    while "pass" not in match.options(seat := match.waiting()[0]):
        match.play(seat, "keep" if "keep" in match.options(seat) else match.options(seat)[0])
    before = match.view(match.referee)
    match.play(seat, "pass")
    match.play(seat, "take back")
    match.play(*{*match.seats} - {seat}, "allow")
    assert (match.view(match.referee), match.waiting()) == (before, [seat])


def test_a_seat_can_resign_out_of_turn_and_then_nobody_plays():
    match = duel()
    match.play("blue", "resign")
    assert (match.result.winners, match.waiting(), match.options("red")) == (["red"], [], [])
    assert refusal(match, "red", "pass") == "TJ-01"


def test_people_can_say_what_the_dice_did_even_across_a_save(tmp_path):
    match = duel(asks=True)
    for seat, order in [("red", "pass"), ("red", "attack 4: MB d1xd4"), ("blue", "pass"), ("blue", "say 6")]:
        match.play(seat, order)
    match.save(tmp_path / "m.json")
    match = tablejudge.load(tmp_path / "m.json")
    assert match.options("blue") == [f"say {face}" for face in range(1, 7)]
    assert refusal(match, "blue", "say 7") == refusal(match, "red", "say 1") == "TJ-10"
    for outcome in ("6", "1", "1", "move 1", "move 1", "tractor"):
        match.play("blue", f"say {outcome}")
    assert match.view("blue")["blue"]["lost"] == 1
    assert match.view("blue")["blue"]["hand"] == ["defense", "move 1", "move 1", "tractor"]


def test_a_fault_in_the_rules_leaves_the_match_as_it_was(monkeypatch):
    def broken(self, state, *_):
        state.lost[0] = 5
        raise ZeroDivisionError

    match = duel()
    before = match.dumps(), match.view("red")
    monkeypatch.setattr(type(match.game), "apply", broken)
    with pytest.raises(ZeroDivisionError):
        match.play("red", "pass")
    assert (match.dumps(), match.view("red")) == before


def test_loading_and_replaying_run_no_order_through_the_rules(tmp_path, monkeypatch):
    match = played(150)
    match.save(tmp_path / "m.json")
    monkeypatch.setattr(type(match.game), "apply", None)
    loaded = tablejudge.load(tmp_path / "m.json")
    assert (loaded.view("red"), loaded.log("red")) == (match.view("red"), match.log("red"))
    assert [line for frame in replay(loaded, "red").frames for line in frame.lines] == match.log("red")


def test_a_replay_shows_the_phantom_only_in_hindsight_and_never_a_hand():
    match = duel()
    assert replay(match, "red").view(0)["blue"]["craft"]["TP"] == "cloaked"
    match.play("red", "resign")
    blue = replay(match, "red").view(0)["blue"]
    assert (blue["craft"]["TP"], blue["hand"]) == ("h8", 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_match_file_opens_after_an_editor_has_saved_it(tmp_path, encoding):
    match = played(20)
    (tmp_path / "m.json").write_text(
        json.dumps(json.loads(match.dumps()), indent=1), encoding, newline="\r\n"
    )
    assert tablejudge.load(tmp_path / "m.json").view("red") == match.view("red")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: b"[" * 100_000, "damaged"),
        (lambda data: data.replace(b'"version":2', b'"version":99'), "format version 99"),
        (lambda data: data.replace(b'"at":[0,', b'"was":1,"at":[0,'), 'unknown field "was"'),
        (lambda data: data.replace(b'"at":[0,', b'"at":[99,'), "damaged"),
        (lambda data: data.replace(b'"battlechess"', b'"go"'), 'no game called "go"'),
    ],
)
def test_a_damaged_or_newer_file_is_named_as_such(tmp_path, damage, cause):
    (tmp_path / "m.json").write_bytes(damage(played(1).dumps()))
    with pytest.raises(BadInput, match=cause):
        tablejudge.load(tmp_path / "m.json")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "m.json"
    played(1).save(path)
    before = path.read_bytes()
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadInput, match="No space left"):
        played(9).save(path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_a_stored_step_says_its_stage_and_version_1_is_read_without_it():
    match = tablejudge.start("vs", seed=1, hand_in=True)
    for seat in match.seats:
        match.play(seat, match.options(seat)[0])
    match.announce("Good luck.")
    stored = json.loads(match.dumps())
    assert [step.pop("stage", None) for step in stored["steps"]] == ["lists", "lists", "game", None]
    for loaded in (match, tablejudge.Match.loads(json.dumps(stored).encode())):
        assert [frame.stage for frame in replay(loaded, "red").frames] == ["lists", "lists", "game", "game"]
        loaded.go_back(1)
        assert tablejudge.Match.loads(loaded.dumps()).waiting() == ["blue"]
