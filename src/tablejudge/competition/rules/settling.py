"""Settling a combat's dogfights, and reopening them (TIE-57, TIE-H22)."""

from tablejudge.competition.model.state import Combat, Flown, Fought, Settlement
from tablejudge.competition.rules import flights
from tablejudge.competition.rules.flights import Flight
from tablejudge.competition.rules.game_master import GameMaster
from tablejudge.core.errors import Refusal
from tablejudge.games.battlechess.model.state import KILLS_TO_WIN

RULE = "TIE-H22"

_SUMS, _VERDICTS = ("TIE-58", "TIE-H10"), ("TIE-H08", "TIE-H06")


def is_complete(master: GameMaster, combat: Combat) -> bool:
    """Whether no file is still awaited or held."""
    awaited = not combat.closed and any(flights.missing(combat, flight) for flight in master.flying())
    return combat.agreed and not awaited and not flights.held(combat)


def could_end_game(master: GameMaster) -> bool:
    """Going by public facts alone, so that acting on it tells nothing of the sealed scores."""
    state = master.game_state
    return bool(max(state.lost) + len(state.fights) >= KILLS_TO_WIN)


def advance(master: GameMaster) -> None:
    """Settle a combat whose scores are all in, and begin one when the game asks for scores."""
    state, combat = master.state, master.state.combat
    if combat and not master.match.result and not combat.confirm and is_complete(master, combat):
        settle(master, combat)
    phase = master.game_state.phase
    if master.match.result:
        state.combat = None
    elif phase == "dogfight" and not state.combat:
        state.combat = Combat()
        if state.named:
            master.name_mission(state.combat, state.named)
    if phase != "defend":
        state.named = None


def settle(master: GameMaster, combat: Combat) -> None:
    """Unseal the scores, and give them to the game, which weights them."""
    state, history, pairings = master.state, master.match.history.entries, master.pairings()
    before, turn, first_fight = len(history) - 1, master.game_state.number, len(state.fights)
    entries = [(flight, flights.best(combat, flight)) for flight in master.flying()]
    for flight, entry in entries:
        outcome = entry.working if entry else "no score by the deadline"
        master.announce(f"{flights.describe(state, flight)}: {outcome}.", "TIE-H09" if entry else "TIE-H10")
    scored = len(history)
    for flight, entry in entries:
        master.play_with_same_deal(flight.seat, f"score {entry.score}" if entry else "no show")
    events = (event for each in history[scored:] for event in each.events if event.public)
    for pair in pairings:
        lines = []
        for event in events:
            lines += [event.text] if event.rule in (*_SUMS, *_VERDICTS) else []
            if event.rule in _VERDICTS:
                sides = [_flown(master, combat, flight, event.text) for flight in pair]
                state.fights.append(Fought(turn, str(combat.mission), sides, " ".join(lines)))
                break
    state.settlement = Settlement(combat, before, len(history), first_fight)
    state.files += [fingerprint for sent in combat.sent.values() for fingerprint in sent]
    state.combat, state.combats, state.deadlines = None, state.combats + 1, {}
    master.tell(range(len(state.members)))  # TIE-06


def _flown(master: GameMaster, combat: Combat, flight: Flight, verdict: str) -> Flown:
    absent = flights.missing(combat, flight)
    scores = {
        master.state.members[pilot].name: None if pilot in absent else combat.entries[pilot].score
        for pilot in flight.crew
    }
    return Flown(flight.seat, flight.craft, scores, verdict == f"{flight} is destroyed.")


def why_final(master: GameMaster) -> str:
    """Why the last combat cannot be reopened, or nothing if it can."""
    settlement, match = master.state.settlement, master.match
    if match.result:
        return "the game is over, and its replay has shown the Phantoms"
    if settlement is None:
        return "there is no settled dogfight to reopen"
    # A draft is not an order, and a refusal must not tell of one.
    later = (entry for entry in match.history.entries[settlement.entries :] if entry.played)
    if any(entry.final or any(event.public for event in entry.events) for entry in later):
        return "an order has been given since the last dogfight was settled"
    if master.game_state.fights:
        return "the move has gone on into another collision, which cannot be hidden again"
    return ""


def reopen(master: GameMaster) -> None:
    """The position goes back, and the log keeps the first result."""
    if cause := why_final(master):
        raise Refusal(RULE, cause)
    state, match, settlement = master.state, master.match, master.state.settlement
    assert settlement
    dealt = [
        outcome.value
        for entry in match.history.entries[settlement.before + 1 :]
        for outcome in entry.outcomes
    ]
    settlement.combat.reopened = master.revision()
    match.go_back(settlement.before)
    if dealt:
        state.dealt = {master.game_state.number: dealt}
    combat = state.combat = settlement.combat
    combat.closed = combat.confirm = True
    del state.fights[settlement.fights :]
    del state.files[len(state.files) - sum(map(len, combat.sent.values())) :]
    state.settlement, state.combats, state.deadlines = None, state.combats + 1, {}
