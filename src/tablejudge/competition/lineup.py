"""Giving each craft its pilots (TIE-02, TIE-08, TIE-H19)."""

import math
import re
from random import SystemRandom

from tablejudge.competition.books import Books, Team
from tablejudge.core.errors import Refusal, either, quote
from tablejudge.core.lists import fold
from tablejudge.games.battlechess.board import KINDS


def load(craft: dict[str, list[int]], pilot: int) -> int:
    return sum(pilot in crew for crew in craft.values())


def most_craft(team: Team) -> int:
    return math.ceil(len(KINDS) / len(team.pilots))


def assign(books: Books, team: Team, kind: str, typed: str) -> None:
    """A pilot who would have too many craft leaves the one that they were given first."""
    crew = _crew(books, team, typed)
    team.craft.pop(kind, None)
    for pilot in crew:
        if load(team.craft, pilot) >= most_craft(team):
            next(others for others in team.craft.values() if pilot in others).remove(pilot)
    team.craft = {other: pilots for other, pilots in team.craft.items() if pilots} | {kind: crew}


def _crew(books: Books, team: Team, typed: str) -> list[int]:
    known: dict[str, list[int]] = {}
    for pilot in team.pilots:
        if squadron := fold(books.squadrons.get(pilot, "")):
            for name in (squadron, f"{squadron}squadron"):
                known.setdefault(name, []).append(pilot)
    known |= {fold(books.members[pilot].name): [pilot] for pilot in team.pilots}
    parts, crew = re.split(r",|;| and | & ", typed), []
    while parts:  # a name may itself hold a comma, so the longest is tried first
        spans = (n for n in range(min(len(parts), 3), 0, -1) if fold("".join(parts[:n])) in known)
        if not (span := next(spans, 0)):
            pilots = either(books.names(team.pilots), "and")
            raise Refusal(
                "TIE-08", f"your team has no pilot or squadron {quote(parts[0].strip())}; it has {pilots}"
            )
        crew += known[fold("".join(parts[:span]))]
        del parts[:span]
    return list(dict.fromkeys(crew))


def completed(team: Team) -> dict[str, list[int]]:
    """The line-up with the idle pilots shared out among the empty craft by lot, which nobody can work out."""
    craft = {kind: team.craft.get(kind, [])[:] for kind in KINDS}
    empty, pilots = [kind for kind in KINDS if not craft[kind]], team.pilots[:]
    SystemRandom().shuffle(empty)
    SystemRandom().shuffle(pilots)
    for kind in empty:
        craft[kind].append(min(pilots, key=lambda pilot: load(craft, pilot)))
    idle = [pilot for pilot in pilots if not load(craft, pilot)] if empty else []
    for place, pilot in enumerate(idle):
        craft[empty[place % len(empty)]].append(pilot)
    return craft


def require_enough(team: Team) -> None:
    room = sum(most_craft(team) - load(team.craft, pilot) for pilot in team.pilots)
    if empty := [kind for kind in KINDS if kind not in team.craft][room:]:
        cause = f"no pilot is left for the {either(empty, 'and')}, as each flies at most {most_craft(team)}"
        raise Refusal("TIE-H19", f"{cause} craft; make a group smaller")


def listing(books: Books, team: Team) -> str:
    crews = (f"{kind} {', '.join(books.names(team.craft[kind]))}" for kind in KINDS if kind in team.craft)
    return "; ".join(crews)
