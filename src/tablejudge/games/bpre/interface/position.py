"""Opening a position, or a seat's knowledge, as a world in which every secret has been filled in."""

import re
from copy import copy as shallow
from random import Random

from msgspec.structs import replace

from tablejudge.core.chance import Chance
from tablejudge.core.errors import BadInput, quote
from tablejudge.core.positions import require
from tablejudge.core.steps import StepGame
from tablejudge.games.bpre.interface import forces
from tablejudge.games.bpre.interface.view import Known, View
from tablejudge.games.bpre.model.measure import spelt
from tablejudge.games.bpre.model.orders import Order
from tablejudge.games.bpre.model.pack import Rules
from tablejudge.games.bpre.model.state import HIDDEN, QRF, SEATS, Side, Snapshot, State, copy, side_of
from tablejudge.games.bpre.rules.activations import Activate, activating
from tablejudge.games.bpre.rules.deployment import Deploy
from tablejudge.games.bpre.rules.step import Play
from tablejudge.games.bpre.rules.turn import NextActivation

_NAME = re.compile(r"[AD][1-9]\d{0,2}")


def open_position(game: StepGame[State, Order, View, Play], rules: Rules, known: View, rng: Random) -> State:
    if not (sound := isinstance(known, Known)):
        _check(rules, known)
    state = State(
        {name: replace(unit) for name, unit in known.units.items()},
        [shallow(known.assaulter), shallow(known.defender)],
        {name: known.doors.get(name, "closed") for name in rules.doors},
        [] if known.ending else [NextActivation(), *known.pending],
        known.turn,
        known.phase,
        SEATS.index(known.acting),
        shallow(known.active),
        known.snapshot,
        known.frags,
        known.shelled,
        known.reached,
        known.held,
        known.sabotaged,
        known.ending,
    )
    play = Play(rules, state)
    for index, side in enumerate(state.sides):
        _fill(play, index, side, rng)
    if sound:
        if not known.pending and not known.ending:
            play.next(Activate())
        return state
    if state.phase == "direct" and not state.snapshot:
        state.snapshot = play.snapshot()
    try:
        if not known.pending and not known.ending:
            _require_room(play)
        game.run(state, Play(rules, state, Chance(rng.getrandbits(32))))
        _try_pending(game, copy(state))
    except (LookupError, AssertionError, AttributeError, TypeError, ZeroDivisionError):
        raise BadInput("position: what is pending does not fit the units and cards") from None
    return state


def _try_pending(game: StepGame[State, Order, View, Play], state: State) -> None:
    """Play out what is pending on a copy, so that a step which names something missing fails now."""
    chance = Chance(0)
    for _ in state.steps[1:]:
        for seat in () if activating(state) else game.waiting(state)[:1]:
            game.prompt(state, seat)
            game.apply(state, seat, game.options(state, seat)[-1], chance)
    assert state.steps or state.ending


def _require_room(play: Play) -> None:
    moving = play.state.active.unit if play.state.active else ""
    for name, unit in play.present():
        fits = name == moving or play.ground.room([unit.at], name)[0]
        require(fits, f"{name} at {spelt(unit.at)} overlaps a wall, a base or the table's edge")


def _fill(play: Play, index: int, side: Side, rng: Random) -> None:
    def drawn(cards: tuple[str, ...], kind: str) -> tuple[str, ...]:
        if HIDDEN not in cards:
            return cards
        pool = [c for c in play.rules.cards_of(kind, play.factions(index)) if c not in cards + side.played]
        require(len(pool) >= cards.count(HIDDEN), f"there are not enough {kind} cards to go round")
        picks = rng.sample(pool, cards.count(HIDDEN))
        return tuple(picks.pop() if card == HIDDEN else card for card in cards)

    side.hand, side.lines = drawn(side.hand, "intervention"), drawn(side.lines, "phase line")
    if play.state.phase != "setup":
        side.lines += ("",) * (len(play.rules.mission.lines) - len(side.lines))


def _check(rules: Rules, known: View) -> None:
    mission, snapshot = rules.mission, known.snapshot or Snapshot((), (), ())
    for name, unit in known.units.items():
        require(_NAME.fullmatch(name), f"units are called A1, A2... and D1, D2..., not {quote(name)}")
        require(unit.kind in rules.units, f"there is no unit called {quote(unit.kind)}")
        message = f"{name}'s upgrades can only be {' and '.join(forces.UPGRADES)}"
        require(set(unit.upgrades) <= set(forces.UPGRADES), message)
        require(unit.wave == QRF or unit.wave <= len(mission.lines), f"{rules.name} has no wave {unit.wave}")
    for side in (known.assaulter, known.defender):
        _check_cards(rules, "intervention", side.hand, HIDDEN)
        _check_cards(rules, "special", side.specials)
        _check_cards(rules, "fires", side.fires)
        _check_cards(rules, "phase line", side.lines, HIDDEN, "")
        lines = len(mission.lines)
        require(max(len(side.lines), known.reached) <= lines, f"{rules.name} has {lines} Phase Lines")
    for name, _ in snapshot.bases:
        require(name in known.units, f"the snapshot has a base for {quote(name)}, which is not a unit")
    for door in (*known.doors, *snapshot.opened):
        require(door in rules.doors, f"there is no {quote(door)}; doors are called door1, door2...")
    for index in known.shelled + snapshot.shelled:
        require(index < len(mission.buildings), "a shelled building is not on the map")
    for index in known.sabotaged:
        require(index < len(mission.objectives), "a sabotaged objective is not on the map")
    deploying = {name for step in known.pending if isinstance(step, Deploy) for name in step.units}
    require(deploying <= known.units.keys(), "a pending deployment names a unit that is not there")
    require(known.turn <= mission.turns, f"{rules.name} lasts {mission.turns} turns")
    over = known.phase == "over"
    require(over == bool(known.ending), "a mission is over when it has an ending, and only then")
    require(not (over and known.pending), "nothing is pending in a mission that is over")
    if active := known.active:
        acting = active.unit in known.units and SEATS[side_of(active.unit)] == known.acting
        require(acting, "the active unit must belong to the side that is acting")


def _check_cards(rules: Rules, kind: str, cards: tuple[str, ...], *blanks: str) -> None:
    for card in cards:
        fits = card in blanks or (card in rules.cards and rules.cards[card].kind == kind)
        require(fits, f"there is no {kind} card {quote(card)}")
