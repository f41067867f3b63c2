"""How an attack concludes, and what it would do if it did so now (VS-29 to VS-41, CR-39 to CR-43)."""

from collections.abc import Sequence

from msgspec import Struct

from tablejudge.core.errors import either
from tablejudge.core.events import Seat
from tablejudge.games.vs.model.cues import Clash
from tablejudge.games.vs.model.names import named
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.state import NAMES, NOBODY, PLAYER, PLAYERS, Attack, Piece, State
from tablejudge.games.vs.rules.board.values import forbidden, has, stat
from tablejudge.games.vs.rules.changes import objects
from tablejudge.games.vs.rules.effects import chain
from tablejudge.games.vs.rules.effects.replacing import proposal
from tablejudge.games.vs.rules.step import Step, _Question


class Forecast(Struct):
    """What a conclusion would do. Of the attackers `at_risk`, the defending player picks one."""

    atk: int
    stuns: bool
    at_risk: list[Piece]
    loss: int


class Conclude(Step, frozen=True):
    """Runs once both players have passed in an attack (VS-32)."""

    def run(self, state: State) -> None:
        attack, state.priority = state.attack, state.primary
        assert attack
        if attack.stage == "begun" and len(attack.attackers) > 1 and attack.defender > 0:
            state.steps.append(StrikeBack(state.primary ^ 1))
        else:
            _conclude(state, attack.attackers[0] if attack.attackers else NOBODY)


class StrikeBack(_Question, frozen=True):
    rules = ("CR-45",)
    asking = "strike"

    def prompt(self, state: State, seat: Seat) -> str:
        return "Choose the attacker that your defender strikes back at."

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [Order("choose", piece.id) for piece in attackers_of(state)]

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        _conclude(state, int(order.ref))


def _conclude(state: State, struck: int) -> None:
    """`struck` is the attacker that the defender's ATK is compared with."""
    attack, log = state.attack, state.log
    assert attack
    team, defender = attackers_of(state), state.pieces.get(attack.defender)
    state.steps += chain.SETTLE, EndAttack()
    if not team:
        if log:
            log.say("The attack concludes with no attacker, and nothing happens.", "VS-33")
    elif attack.defender == NOBODY:  # in a direct attack, the player is the defender (VS-H01)
        if log:
            log.say("The attack concludes with no defender, so the attackers ready.", "VS-34")
        state.steps.append(proposal(state, "readies", [(p, ()) for p in team if objects.can_ready(state, p)]))
    elif defender:
        _compare(state, team, defender, forecast(state, team, defender, attack.team), struck)
    else:
        for piece in reversed(team):  # VL-55
            loss = _direct_loss(state, piece)
            state.steps.append(
                proposal(state, "causes breakthrough", [(piece, [PLAYERS[piece.side ^ 1]])], loss)
            )


def _compare(state: State, team: list[Piece], defender: Piece, outcome: Forecast, struck: int) -> None:
    if state.log:
        back = f"{stat(state, defender, 'ATK')} ATK against {stat(state, state.pieces[struck], 'DEF')} DEF"
        there = f"{outcome.atk} ATK against {stat(state, defender, 'DEF')} DEF"
        cue = Clash(tuple(piece.id for piece in team), defender.id)
        state.log.say(f"The attack concludes: {there}, and {back} in return.", "VS-35", cue)
    fallen = [(piece, [defender]) for piece in outcome.at_risk if piece.id == struck]
    state.steps.append(
        proposal(state, "is stunned", [(defender, team)] * outcome.stuns + fallen, rule="CR-40")
    )
    if outcome.loss:
        parties = [(team[0], [defender, PLAYERS[defender.side]])]
        state.steps.append(proposal(state, "causes breakthrough", parties, outcome.loss))


class EndAttack(Step, frozen=True):
    def run(self, state: State) -> None:
        state.attack = None
        objects.expire(state, "attack")


def attackers_of(state: State) -> list[Piece]:
    assert state.attack
    return [state.pieces[number] for number in state.attack.attackers if number in state.pieces]


def _direct_loss(state: State, piece: Piece) -> int:
    """CR-39, VL-01."""
    return 0 if forbidden(state, piece, "cause breakthrough") else stat(state, piece, "ATK")


def forecast(state: State, team: Sequence[Piece], defender: Piece | None, as_team: bool) -> Forecast:
    atk = sum([stat(state, piece, "ATK") for piece in team])
    if not defender:
        return Forecast(atk, False, [], sum([_direct_loss(state, piece) for piece in team]))
    defense, answer = stat(state, defender, "DEF"), stat(state, defender, "ATK")
    at_risk = [
        p for p in team if answer >= stat(state, p, "DEF") and objects.can_be_stunned(state, p, defender)
    ]
    # VL-56, VL-57
    held = as_team or has(state, defender, "reinforcement") or forbidden(state, team[0], "cause breakthrough")
    stuns = atk >= defense and objects.can_be_stunned(state, defender, *team)
    return Forecast(atk, stuns, at_risk, 0 if held else max(0, atk - defense))


class SupposedAttack:
    """Looks at the table as if an attack had begun, so that powers for attackers and defenders count."""

    def __init__(self, state: State, team: Sequence[Piece], defender: int) -> None:
        self.state, self.real = state, state.attack
        self.supposed = Attack(tuple([piece.id for piece in team]), defender, "begun", len(team) > 1)

    def __enter__(self) -> None:
        if not self.real or self.real.stage != "begun":
            self.state.attack = self.supposed

    def __exit__(self, *_: object) -> None:
        self.state.attack = self.real


def forecast_in_words(state: State, team: Sequence[Piece], number: int, as_team: bool) -> list[str]:
    if not team or number == NOBODY:
        return ["Nothing would happen." if not team else "With no defender, the attackers would ready."]
    defender, them = state.pieces.get(number), NAMES[state.primary ^ 1]
    with SupposedAttack(state, team, number):
        outcome = forecast(state, team, defender, as_team)
        defense = defender and stat(state, defender, "DEF")
    if not defender:
        return [f"{them} would lose {outcome.loss} endurance."] if number == PLAYER else []
    fate = "would be stunned" if outcome.stuns else "would hold"
    lines = [f"{outcome.atk} ATK against {defense} DEF: {named(state, number)} {fate}."]
    if outcome.at_risk:
        risked = either(named(state, piece.id) for piece in outcome.at_risk)
        lines.append(f"{risked} {'could' if len(team) > 1 else 'would'} be stunned in return.")
    cost = (
        state.cards[defender.card].cost
        if outcome.stuns and not has(state, defender, "invulnerability")
        else 0
    )
    if cost + outcome.loss:
        through = f" ({outcome.loss} by breakthrough)" if outcome.loss else ""
        lines.append(f"{them} would lose {cost + outcome.loss} endurance{through}.")
    return lines
