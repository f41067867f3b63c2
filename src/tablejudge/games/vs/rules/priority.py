"""Priority and passing (VS-01 to VS-04), and the standing orders that pass for a player (VS-H09)."""

from collections.abc import Sequence
from typing import ClassVar

from tablejudge.core.events import Seat
from tablejudge.core.game import Standing
from tablejudge.games.vs.model.names import effect_name
from tablejudge.games.vs.model.orders import PASS, STEP_OF, Order, Verb
from tablejudge.games.vs.model.state import NAMES, NOBODY, PHASES, Link, State
from tablejudge.games.vs.rules import plays
from tablejudge.games.vs.rules.board.scope import Scope, holds
from tablejudge.games.vs.rules.effects import chain
from tablejudge.games.vs.rules.step import ALONE, Step, Why

STANDING_ORDERS = (
    Standing(
        "until they act", "Pass until the opponent acts, but stop in my own steps and in attacks", usual=True
    ),
    Standing("allow recruits", "Do not stop for the opponent's recruits", usual=True),
    Standing("only choice", "Make a choice for me when the table shows only one", usual=True),
    Standing("until my step", "Pass everything until my next step (once)"),
    Standing("hold priority", "Hold priority after my own plays"),
    *(
        Standing(f"stop {phase}", f"Always stop in the {phase} phase")
        for phase in ("draw", "build", "combat", "recovery")
    ),
)


class Priority(Step, frozen=True):
    """Play an effect, or pass. A subclass adds what the primary player may do in one step of their own."""

    rules: ClassVar[tuple[str, ...]] = ("VS-01", "VS-02", "VS-03", "VS-04", "VS-17", "CR-16")
    verb: ClassVar[Verb | None] = None
    ending: ClassVar[str] = "Pass"

    def asked(self, state: State) -> Sequence[Seat]:
        return ALONE[state.priority]

    def is_open(self, state: State) -> bool:
        """Whether `verb` may be used now (CR-16)."""
        return state.priority == state.primary and not state.chain and self.verb is not None

    def options(self, state: State, seat: Seat) -> list[Order]:
        side = state.priority
        orders = plays.options(state, side)
        return orders + self.own_options(state, side) if self.verb and self.is_open(state) else orders

    def extras(self, state: State) -> list[Order]:
        return plays.manual_uses(state, state.priority)

    def why_not(self, state: State, order: Order) -> Why:
        side, ref, own = state.priority, order.ref, STEP_OF.get(order.verb)
        if own and not (order.verb == self.verb and self.is_open(state)):
            return "CR-16", f"that needs your own {own} step, with the chain empty and no attack under way"
        piece = state.pieces.get(ref) if isinstance(ref, int) else None
        if not ref or order.verb == "choose":
            return "VS-01", "you are not being asked to choose; you have priority, and may act or pass"
        if (piece.side != side) if piece else not plays.card_for(state, side, order):
            return "VS-01", "{} is not in your hand or under your control"
        card = state.cards[piece.card if piece else str(ref)]
        if not card.kind and order.verb != "resource":
            return "VS-H10", '{} has no stats yet; give them with "define"'
        return self.why_not_own(state, order) if own else plays.why_not(state, side, order)

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        side = state.priority
        if order.verb != "pass":  # acting keeps priority (VS-02, VS-17)
            state.steps.append(self)
            state.steps += [] if order.verb == "attack" else [chain.SETTLE]
            state.passed, state.acted, state.forced = False, side, 0  # both must pass again (VS-18)
            if order.verb == self.verb:
                self.apply_own(state, side, order)
            else:
                plays.play(state, side, order)
        elif not state.passed:  # VS-03
            state.steps.append(self)
            state.passed, state.priority = True, side ^ 1
        else:
            state.passed, state.acted = False, NOBODY
            state.chance.peek()
            if state.chain:
                state.steps.append(self)
                chain.resolve_newest(state)
            else:  # the step under this one moves the turn or the attack on (VS-04)
                state.forced = 0

    def prompt(self, state: State, seat: Seat) -> str:
        if state.chain:
            newest = state.chain[-1]
            whose = "Your" if newest.side == state.priority else f"{NAMES[newest.side]}'s"
            name = f"{'The' if newest.kind == 'draw' else whose} {effect_name(state, newest)}"
            return f"{name} is on the chain. Respond, or pass to let it resolve."
        if state.attack and state.attack.stage == "proposed":
            return "An attack is proposed. Act now to spoil it, or pass to let it begin."
        if state.attack:
            return "The attack is under way. Play effects, or pass to let it conclude."
        if self.is_open(state) and (own := self.own_prompt(state)):
            return own
        period = f"{NAMES[state.primary]}'s {state.period} step" if self.verb else f"the {state.period} phase"
        return f"You have priority in {period}. Play an effect, or pass."

    def label(self, state: State, order: Order) -> str:
        return self.ending if self.is_open(state) and self.own_prompt(state) else "Pass"

    def standing_answer(self, state: State, seat: Seat, standing: frozenset[str]) -> Order | None:
        """Reads public facts only, so a pause never tells what is in a hand (VS-H09)."""
        if _holds_priority(state, standing):
            return None
        busy = self.is_open(state) and self.has_work(state, state.priority)
        if "until my step" in standing:
            return None if busy and not state.passed else PASS
        stops = not state.chain and f"stop {PHASES.get(state.period, state.period)}" in standing
        if busy or stops or "until they act" not in standing:
            return None
        return None if _may_want_to_respond(state, state.priority, "allow recruits" in standing) else PASS

    def standing_left(self, state: State, standing: frozenset[str]) -> frozenset[str]:
        return standing if _holds_priority(state, standing) else standing - {"until my step"}

    # For a subclass, while it `is_open`.

    def own_prompt(self, state: State) -> str:
        return ""

    def own_options(self, state: State, side: int) -> list[Order]:
        return []

    def why_not_own(self, state: State, order: Order) -> Why:
        return None

    def apply_own(self, state: State, side: int, order: Order) -> None: ...

    def has_work(self, state: State, side: int) -> bool:
        """Whether standing orders stop here."""
        return False


def _holds_priority(state: State, standing: frozenset[str]) -> bool:
    return state.acted == state.priority and "hold priority" in standing and bool(state.chain or state.attack)


def _may_want_to_respond(state: State, side: int, allow_recruits: bool) -> bool:
    if state.chain:
        newest = state.chain[-1]
        unasked = newest.kind == "draw" or (newest.kind == "recruit" and allow_recruits)
        return (newest.side != side and not unasked) or (state.acted == side ^ 1 and newest.side == side)
    if attack := state.attack:
        return attack.stage == "begun" or (attack.stage == "proposed" and state.acted == side ^ 1)
    return state.acted == side ^ 1 or _has_timed_power(state, side)


def _has_timed_power(state: State, side: int) -> bool:
    """A face-up power for this phase alone. In recovery it matters only if someone is stunned."""
    stunned = any(piece.stunned for piece in state.pieces.values())
    if state.period in PHASES or (state.period == "recovery" and not stunned):
        return False
    return any(
        power.timing and holds(power.timing, Scope(state, Link(side, "power", piece.card, piece.id)))
        for piece in state.pieces.values()
        if piece.side == side and not (piece.down or piece.exhausted)
        for power in state.cards[piece.card].index.payments
    )
