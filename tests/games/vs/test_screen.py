"""What the table's page is given, and what it sends."""

import json
import re
from itertools import product
from pathlib import Path

import pytest

import tablejudge
from tablejudge import Refusal
from tablejudge.core.errors import Unreadable
from tablejudge.core.events import SPECTATOR
from tablejudge.games.vs.model.pack import KEYWORDS, NUMBERED_KEYWORDS
from tablejudge.match.reference.rulebooks import entries
from tablejudge.match.storage.changes import plain
from tests.chains import resolve

CLIENT = Path(__file__).parents[3] / "web/src/games/vs"
HAND_CARRIED = "Mole | character | cost 1 | 1/1 | text Burrow twice."


def table(step="recruit", blue=None, **red):
    position = {"step": step, "red": {"resources": ["Wren"], **red}, "blue": blue or {"front": ["Bulwark"]}}
    return tablejudge.start("vs", seed=1, position=position)


def test_an_atk_gives_its_parts_and_the_page_is_sent_no_effect_tree():
    boon = "Boon | plot twist | cost 0 | text Target character gets +3 ATK this turn."
    match = table(front=[{"card": "Ox | character | cost 1 | 2/2 | no text", "id": 1}], hand=[boon, boon])
    match.play("red", "play Boon at #1")
    resolve(match)
    ox = match.view(None)["red"]["front"][0]
    assert [(term["label"], term["value"]) for term in ox["atk_terms"]] == [
        ("Printed", "2"),
        ("Boon, this turn", 3),
    ]
    assert (ox["atk"], ox["def_terms"]) == (5, [])
    match.play("red", "play Boon at #1")
    view = match.game.view(match.state, SPECTATOR)
    assert '"is"' in json.dumps(plain(view))
    assert '"is"' not in json.dumps(plain(match.game.screen.drawn(view)))


def test_a_name_is_chosen_from_one_list_and_not_from_a_button_each():
    match = table(hand=["Guess | plot twist | cost 0 | text Choose a name. Draw a card."])
    match.play("red", "play Guess")
    match.play("red", "pass")
    match.play("blue", "pass")
    options = match.offer("red")
    assert not any(option.label for option in options)
    assert "Nimbus" in options[0].data.words
    match.play("red", "choose Nimbus")
    assert "Red chooses Nimbus" in str(match.log(None))


def test_stats_are_corrected_until_the_card_is_shown_and_the_opponent_sees_only_the_last():
    match = table(hand=["Toad |", "Toad |"])
    match.play("red", "define Toad | character | cost 1 | 12/1 | flight")
    match.play("red", "define Toad | character | cost 1 | 2/1")
    match.play("red", "recruit Toad")
    assert "12/1" not in json.dumps(match.view("blue"))
    assert "flight" not in str(match.view("red")["red"]["hand"])
    match.play("blue", "accept")
    with pytest.raises(Refusal, match="VS-H10"):
        match.play("red", "define Toad | character | cost 1 | 9/9")


@pytest.mark.parametrize("zone", ["hand", "KO'd pile"])
def test_a_card_with_no_stats_says_why_it_does_not_enter_play(zone):
    match = table(front=[HAND_CARRIED], **{zone.split()[-1]: ["Toad |"]})
    match.play("red", f"do put a card from your {zone} into your front row")
    if zone == "hand":
        assert "Without stats, Toad cannot enter play." in match.prompt("red")
        match.play("red", "done")
        assert "Toad" not in str(match.log("blue"))
    assert "Toad has no stats yet, so it cannot enter play." in str(match.log("red"))


def sentences_by_hand():
    """All that the by-hand dialog can write, with what it is about."""
    written = json.loads((CLIENT / "by_hand.json").read_text())
    blanks = written.pop("menus") | {
        "cards": ["a card", "3 cards"],
        "amount": ["4"],
        "ATK": ["+0", "-3"],
        "DEF": ["+2", "-1"],
        "effect": ["#3"],
    }
    blanks["lasting"].append("while #1 remains in play")
    for group, templates in written.items():
        blanks["it"] = {"character": ["#1"], "other": ["#2"]}.get(group, ["#1", "#2"])
        for template in templates.values():
            names = re.findall(r"{(\w+)}", template)
            for words in product(*(blanks[name] for name in names)):
                yield template.format(**dict(zip(names, words, strict=True)))


def test_every_sentence_that_the_by_hand_dialog_writes_is_read():
    match, unread = table(front=[HAND_CARRIED]), []
    for sentence in (sentences := list(sentences_by_hand())):
        try:
            match.game.parse(match.state, "red", f"do {sentence}")
        except Unreadable as error:
            unread.append(f"{sentence}: {error}")
    assert len(sentences) > 100
    assert unread == []


def test_every_keyword_has_a_reminder_that_links_to_a_rule():
    reminders = dict(re.findall(r'"([a-z ]+)": \["([A-Z]+-\w+)"', (CLIENT / "keywords.ts").read_text()))
    assert reminders.keys() >= {*KEYWORDS, *NUMBERED_KEYWORDS}
    assert {*reminders.values()} <= {rule.id for rule in entries("vs")}
