"""Events that are proposed, may be replaced by an "instead", and then happen (VL-67)."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from tablejudge.core.events import Seat
from tablejudge.games.vs.language.meaning import Bonus, May, Replaceable
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.state import NAMES, Active, Bindings, Lasting, Link, Piece, State
from tablejudge.games.vs.rules.board.active import texts
from tablejudge.games.vs.rules.board.scope import find
from tablejudge.games.vs.rules.changes import links, objects
from tablejudge.games.vs.rules.changes.triggers import fire, matches, use_up
from tablejudge.games.vs.rules.effects.running import do
from tablejudge.games.vs.rules.step import Step, _Question

Parties: TypeAlias = Sequence[tuple[Piece, Sequence[Piece]]]


class Proposed(Step, frozen=True):
    """Each party is the id of what it would happen to, with the ids of the others that take part.

    The newest effect gives those that it did happen to the `name`.
    """

    rules = ("VL-67",)
    happens: Replaceable
    parties: tuple[tuple[int, tuple[int, ...]], ...]
    amount: int = 0
    rule: str = ""
    name: str = ""
    tried: tuple[str, ...] = ()
    """Each replacement applies once to an event, and never to what it does instead."""

    def run(self, state: State) -> None:
        found = self.replacements(state)
        if len(found) > 1:
            affected = find(state, found[0][0])
            state.steps.append(ChooseReplacement(affected.side if affected else state.primary, self))
        elif found:
            self.begin(state, *found[0])
        else:
            parties = self._pieces(state)
            _HAPPEN[self.happens](state, parties, self)
            if self.name:
                links.bind(state.chain[-1], self.name, [piece.id for piece, _ in parties])

    def _pieces(self, state: State) -> Parties:
        found = [(state.pieces.get(number), others) for number, others in self.parties]
        return [
            (piece, [other for number in others if (other := find(state, number))])
            for piece, others in found
            if piece and _STILL_CAN[self.happens](piece)
        ]

    def replacements(self, state: State) -> list[tuple[int, Active, Bindings]]:
        """Those that apply to the first party that has any."""
        waiting = (state.texts or texts(state)).active.get(f"instead of {self.happens}", ())
        for piece, others in self._pieces(state) if waiting else ():
            found = [
                (piece.id, active, bound)
                for active in waiting
                if not {_key(active), f"{piece.id} {_key(active)}"} & {*self.tried}
                for bound in list(
                    matches(state, active, active.ability.event, (piece,), others, self.amount)
                )[:1]
            ]
            if found:
                return found
        return []

    def begin(self, state: State, number: int, active: Active, bound: Bindings) -> None:
        power, source = active.ability.power, active.link
        earlier = [key for key in self.tried if not key[0].isdigit()]
        bound = {**bound, "replacing": (*earlier, _key(active))}
        link = Link(source.side, "replacement", source.card, source.source, power, bound, stage="resolving")
        links.push(state, link)
        use_up(state, active)
        if state.log:
            line = f"{NAMES[link.side]}'s {state.cards[link.card].short} applies to {named(state, number)}"
            say(state, f"{line}: {power.text}", "VL-67", link.source, number)
        state.steps.append(
            Replaced(link.id, replace(self, tried=(*self.tried, f"{number} {_key(active)}")), number)
        )
        do(state, power.choices + power.effect)


def _key(active: Active) -> str:
    return f"{active.ability.name} of {active.link.source} since {active.since}"


class Replaced(links.EndOfStage, frozen=True):
    proposed: Proposed
    piece: int

    def run(self, state: State) -> None:
        link = state.chain.pop()
        first = next(iter(links.power_of(link).effect), None)
        declined = isinstance(first, May) and not link.bound.get(first.name)
        parties = tuple(party for party in self.proposed.parties if declined or party[0] != self.piece)
        state.steps.append(replace(self.proposed, parties=parties))


class ChooseReplacement(_Question, frozen=True):
    rules = ("VL-67",)
    asking = "effect"
    proposed: Proposed

    def prompt(self, state: State, seat: Seat) -> str:
        return "Several effects could replace this. Choose the one that applies first."

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [Order("choose", str(at + 1)) for at in range(len(self.proposed.replacements(state)))]

    def label(self, state: State, order: Order) -> str:
        active = self.proposed.replacements(state)[int(order.ref) - 1][1]
        return f"{state.cards[active.link.card].short}: {active.ability.power.text}"

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        self.proposed.begin(state, *self.proposed.replacements(state)[int(order.ref) - 1])


def proposal(
    state: State, happens: Replaceable, parties: Parties, amount: int = 0, rule: str = "", name: str = ""
) -> Proposed:
    ids = tuple([(piece.id, tuple([other.id for other in others])) for piece, others in parties])
    tried = (
        state.chain[-1].bound.get("replacing", ())
        if state.chain and state.chain[-1].kind == "replacement"
        else ()
    )
    return Proposed(happens, ids, amount, rule, name, tuple(map(str, tried)))


def _power_up(state: State, parties: Parties, _: Proposed) -> None:
    """VL-17."""
    for piece, _others in parties:
        newest = state.chain[-1]
        link = Link(newest.side, "power", newest.card)
        state.clock, state.texts = state.clock + 1, None
        state.lasting += tuple(
            Lasting(Bonus(stat, 1), link, "attack", piece.id, state.clock) for stat in ("ATK", "DEF")
        )
        if state.log:
            say(
                state,
                f"{named(state, piece.id)} is powered up, for +1 ATK and +1 DEF this attack.",
                "",
                piece.id,
            )
        fire(state, "is powered-up", (piece,))


def _break_through(state: State, parties: Parties, event: Proposed) -> None:
    """The loss from a direct attack is breakthrough too (VL-01)."""
    for piece, others in parties if event.amount > 0 else ():
        fire(state, "causes breakthrough", (piece,), others, event.amount)
        why = " to breakthrough" if len(others) > 1 else " to the direct attack"
        objects.change_endurance(
            state, piece.side ^ 1, -event.amount, why, "CR-43" if len(others) > 1 else "CR-39"
        )


def _ready(state: State, parties: Parties, event: Proposed) -> None:
    objects.ready(state, [piece for piece, _ in parties])
    for piece, _ in parties if state.log and event.name else ():
        say(state, f"{named(state, piece.id)} readies.", "", piece.id)


_HAPPEN: dict[Replaceable, Callable[[State, Parties, Proposed], None]] = {
    "is stunned": lambda state, parties, event: objects.stun(state, parties, event.rule or "CR-42"),
    "recovers": lambda state, parties, event: objects.recover(
        state, [p for p, _ in parties], event.rule or "CR-42"
    ),
    "readies": _ready,
    "is powered-up": _power_up,
    "causes breakthrough": _break_through,
}
_STILL_CAN: dict[Replaceable, Callable[[Piece], bool]] = {
    "is stunned": lambda piece: not piece.stunned,
    "recovers": lambda piece: piece.stunned,
    "readies": lambda piece: piece.exhausted and not piece.stunned,
    "is powered-up": lambda piece: True,
    "causes breakthrough": lambda piece: True,
}
