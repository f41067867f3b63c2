"""The recovery phase and its wrap-up, in order (VS-42 to VS-49)."""

from typing import Literal

from msgspec.structs import replace

from tablejudge.core.events import Seat
from tablejudge.core.game import Result
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.orders import DONE, Order
from tablejudge.games.vs.model.state import NAMES, PLAYERS, State
from tablejudge.games.vs.rules.board.places import characters
from tablejudge.games.vs.rules.board.values import forbidden
from tablejudge.games.vs.rules.changes import moving, objects
from tablejudge.games.vs.rules.effects.replacing import proposal
from tablejudge.games.vs.rules.step import Step, Why, _Question

LAST_TURN = 30


def wrap_up(state: State) -> None:
    """Nobody gets priority from here on (VS-43, VS-53), and endurance is compared first (VS-51)."""
    state.period, state.result = "wrap-up", _compare_endurance(state)
    if not state.result:
        state.steps.append(EndTurn())
        return _ask(state, state.primary, state.primary ^ 1)
    state.steps.clear()
    if state.log:
        won = f"{state.result.winners[0].title()} wins" if state.result.winners else "The game is drawn"
        state.log.say(f"{won}: {state.result.reason}.", state.result.rule)


def _compare_endurance(state: State) -> Result | None:
    red, blue = (player.endurance for player in state.players)
    ahead = [] if red == blue else ["red" if red > blue else "blue"]
    totals = f"{max(red, blue)} endurance against {min(red, blue)}"
    spared = forbidden(state, PLAYERS[red > blue], "lose") or forbidden(state, PLAYERS[red < blue], "win")
    if min(red, blue) <= 0 and ahead and not spared:  # a tie plays another turn (CR-18, VL-79)
        return Result(ahead, f"{totals} at the wrap-up", "VS-44")
    return Result(ahead, f"{totals} after turn {LAST_TURN}", "VS-H02") if state.turn >= LAST_TURN else None


def _ask(state: State, *sides: int) -> None:
    for side in sides:
        if any(objects.can_recover(state, piece) for piece in characters(state, side)):
            return state.steps.append(Recover(side))


class Recover(_Question, frozen=True):
    """The primary player picks first (VS-46), and either may decline (VS-45)."""

    rules = ("VS-43", "VS-45", "VS-46")
    asking = "recover"

    def prompt(self, state: State, seat: Seat) -> str:
        return "Choose one stunned character to recover. All the others are KO'd."

    def options(self, state: State, seat: Seat) -> list[Order]:
        own = characters(state, self.side)
        return [*(Order("choose", piece.id) for piece in own if objects.can_recover(state, piece)), DONE]

    def label(self, state: State, order: Order) -> str:
        return "Recover nobody"

    def why_not(self, state: State, order: Order) -> Why:
        return "VS-43", "nobody has priority in the wrap-up: pick a stunned character to recover, or nobody"

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        if order.ref:
            state.recovering += (int(order.ref),)
        if state.log:
            picked = named(state, order.ref) if order.ref else "nobody"
            say(state, f"{NAMES[self.side]} picks {picked} to recover.", "VS-45", order.ref)
        if self.side == state.primary:
            _ask(state, self.side ^ 1)


class EndTurn(Step, frozen=True):
    """Each part is a step of its own, since a replacement may ask something in between."""

    part: Literal["recover", "KO", "end"] = "recover"

    def run(self, state: State) -> None:
        pieces = state.pieces.values()
        if self.part == "recover":
            picked, state.recovering = [(state.pieces[number], ()) for number in state.recovering], ()
            state.steps += EndTurn("KO"), proposal(state, "recovers", picked, rule="VS-46")
        elif self.part == "KO":
            moving.knock_out(state, [piece for piece in pieces if piece.stunned], "VS-47")
            tired = [(piece, ()) for piece in pieces if piece.exhausted and objects.can_ready(state, piece)]
            state.steps += EndTurn("end"), proposal(state, "readies", tired)
        else:
            _end(state)


def _end(state: State) -> None:
    """VS-48."""
    objects.expire(state, "attack", "step", "phase", "turn")
    if any(one.until == "next turn" for one in state.lasting):
        state.lasting = tuple(
            replace(one, until="turn") if one.until == "next turn" else one for one in state.lasting
        )
        state.texts = None
    for piece in state.pieces.values():
        piece.used, piece.moved, piece.boosted = (), False, False
    state.overruled, state.history, state.attacks = (0, 0), (), 0
    state.initiative ^= 1
    state.turn += 1
