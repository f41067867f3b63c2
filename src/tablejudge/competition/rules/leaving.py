"""Taking a person's name out of a competition, once they have deleted their profile."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from tablejudge.competition.model.state import CompetitionState
from tablejudge.games.battlechess.model.state import SEATS
from tablejudge.host.players.names import DEPARTED


def remove_name(state: CompetitionState, number: int) -> Callable[[str], str]:
    """Gives what to do to any other text. The place is numbered, since orders name a place by its name."""
    old, new = state.members[number].name, f"{DEPARTED} {number + 1}"
    sides = {seat.title() for seat in SEATS}
    names = sorted({*(member.name for member in state.members), *sides}, key=len, reverse=True)
    any_name = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)")

    def reword(text: str) -> str:
        """It leaves "Rex Junior" alone for "Rex", and a side for someone who is named after it."""
        return any_name.sub(lambda found: new if found[0] == old and old not in sides else found[0], text)

    state.members[number].name = new
    state.record = [replace(note, text=reword(note.text)) for note in state.record]
    state.answers = {request: reword(answer) for request, answer in state.answers.items()}
    for index, fought in enumerate(state.fights):
        flown = [
            replace(side, scores={new if name == old else name: score for name, score in side.scores.items()})
            for side in fought.sides
        ]
        state.fights[index] = replace(fought, sides=flown, verdict=reword(fought.verdict))
    for combat in filter(None, [state.combat, state.settlement.combat if state.settlement else None]):
        combat.entries = {n: replace(e, working=reword(e.working)) for n, e in combat.entries.items()}
    return reword
