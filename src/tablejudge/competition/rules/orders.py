"""A competition's own orders, spelt alike in the browser and in mail. Each checks before it changes."""

import re
from collections.abc import Callable, Iterable
from copy import deepcopy

from tablejudge.competition.model.missions import read_mission
from tablejudge.competition.model.state import Team
from tablejudge.competition.rules import lineup, officials, settling
from tablejudge.competition.rules.game_master import GameMaster
from tablejudge.core.errors import Refusal, Unreadable, either, quote
from tablejudge.core.events import Seat
from tablejudge.games.battlechess.model.board import KINDS
from tablejudge.match.match import Match

_WHOLE_ORDERS = ("ready", "agree", "decline", "reopen", "settle")
_WORD = re.compile(r"\s*([a-z]+)\b[ :]*(.*)", re.I | re.S)
_ASSIGN = re.compile(rf"({'|'.join(f'{kind[0]}/?{kind[1]}' for kind in KINDS)})\b[ :=-]*(.+)", re.I | re.A)


def is_instruction(text: str) -> bool:
    found = _WORD.match(text)
    return found is not None and found[1].lower() in _ORDERS


def carry_out(master: GameMaster, number: int, text: str, revision: str) -> str:
    found = _WORD.match(" ".join(text.split()))
    if not found or not is_instruction(text):
        raise Unreadable(f"{quote(text)} is not a competition's order; they begin with {either(_ORDERS)}")
    word = found[1].lower()
    words = found[2] if word == "announce" else found[2].rstrip(".!")

    def act() -> str:
        if word != "announce":
            if master.match.result and word != "reopen":
                raise Refusal("TJ-01", "the game is over")
            master.require_current(revision, extending=word == "extend")
        if words and word in _WHOLE_ORDERS:  # a sentence that happens to begin with the word
            raise Unreadable(f'write "{word}" on a line of its own')
        answer, fights = _ORDERS[word](master, number, words), len(master.state.fights)
        settling.advance(master)
        verdicts = [fight.verdict for fight in master.state.fights[fights:]]
        return " ".join([answer, "The dogfight is settled.", *verdicts]) if verdicts else answer

    return officials.once(master, number, revision, (word, words), act)


def preview(master: GameMaster, number: int, texts: Iterable[str], revision: str) -> list[str]:
    """What the orders would settle, found by giving them to a copy of the competition."""
    trial = type(master)(master.table, deepcopy(master.state))
    trial.match = Match(master.match.setup, master.match.history.entries)
    for text in texts:
        carry_out(trial, number, text, revision)
    lines = [fight.verdict for fight in trial.state.fights[len(master.state.fights) :]]
    if lines and (result := trial.match.result):
        lines.append(f"{result.winners[0].title()} wins the game, and that cannot be undone.")
    return lines


def _commanded_seat(master: GameMaster, number: int) -> Seat:
    member = master.state.members[number]
    if member.role != "player":
        raise Refusal("TIE-05", "only a commander gives that order")
    return member.seat


def _unready_team(master: GameMaster, number: int) -> Team:
    team = master.state.teams[_commanded_seat(master, number)]
    if team.ready:
        raise Refusal("TIE-H19", "your line-up is fixed; the organiser can replace a pilot")
    return team


def _assign(master: GameMaster, number: int, words: str) -> str:
    team = _unready_team(master, number)
    if words.lower() in ("openly", "secretly"):
        team.secret = words.lower() == "secretly"
        return f"Your line-up will be {'secret' if team.secret else 'open'}."
    if not (found := _ASSIGN.fullmatch(words)):
        raise Unreadable(f'cannot read {quote(words)}; write "assign TF: " and a name, or "assign openly"')
    kind = found[1].upper().replace("/", "")
    if found[2].lower() == "by lot":
        team.craft.pop(kind, None)
        return f"Your {kind} gets its pilots by lot."
    lineup.assign(master.state, team, kind, found[2])
    return f"Your {kind} is flown by {either(master.state.names(team.craft[kind]), 'and')}."


def _ready(master: GameMaster, number: int) -> str:
    lineup.require_enough(_unready_team(master, number))
    master.fix_lineup(_commanded_seat(master, number))
    return "Your line-up is fixed."


def _mission(master: GameMaster, number: int, words: str) -> str:
    state, combat = master.state, master.state.combat
    open_now = combat.mission is None if combat else master.game_state.phase == "defend"
    if _commanded_seat(master, number) != master.sides[0] or not open_now:
        raise Refusal("TIE-53", "the attacker names the mission, once, after making the attack")
    mission = read_mission(words)
    if combat is None:
        state.named = mission
        return f"If the attack is not blocked, your mission is {mission}."
    if combat.declined and mission.needs_consent:
        raise Refusal("TIE-54", "the other side has declined, so name a TIE-Free mission on hard")
    master.name_mission(combat, mission)
    return f"You have named {mission}."


def _consent(master: GameMaster, number: int, given: bool) -> str:
    combat = master.state.combat
    if (
        _commanded_seat(master, number) != master.sides[1]
        or not combat
        or not combat.mission
        or combat.agreed
    ):
        raise Refusal("TIE-54", "nobody is asking for your consent to a mission")
    master.consent(combat, given)
    return "You agree." if given else "You decline."


_ORDERS: dict[str, Callable[[GameMaster, int, str], str]] = {
    "assign": _assign,
    "ready": lambda master, number, _: _ready(master, number),
    "mission": _mission,
    "agree": lambda master, number, _: _consent(master, number, given=True),
    "decline": lambda master, number, _: _consent(master, number, given=False),
    "extend": officials.extend,
    "accept": officials.accept,
    "reject": officials.reject,
    "enter": officials.enter,
    "reopen": lambda master, number, _: officials.reopen(master, number),
    "settle": lambda master, number, _: officials.settle(master, number),
    "announce": officials.announce,
}
WORDS = tuple(_ORDERS)
