"""An attack, from its proposal to its conclusion (VS-23 to VS-41, CR-36 to CR-48)."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct

from tablejudge.core.errors import either
from tablejudge.games.vs import objects
from tablejudge.games.vs.board import adjacent, characters, has, is_protected, stat, teams_of
from tablejudge.games.vs.names import named
from tablejudge.games.vs.state import NAMES, NOBODY, PLAYER, SEATS, Attack, Order, Piece, State

Why: TypeAlias = tuple[str, str] | None
"""The rule that forbids something, and how. "{}" stands for the thing's name."""


class Forecast(Struct):
    """What a conclusion would do. Of the attackers `at_risk`, the defending player picks one."""

    atk: int
    stuns: bool
    at_risk: list[Piece]
    loss: int


def why_not_attacker(state: State, piece: Piece) -> Why:
    if piece.kind != "character" or piece.side != state.primary:
        return "CR-36", "{} is not a character of the attacking player's"
    if piece.exhausted:
        return "VS-27", "{} is stunned" if piece.stunned else "{} is exhausted"
    if piece.row == "support" and not has(state, piece, "range"):
        return "CR-36", "{} needs range to attack from the support row"
    return ("CR-36", "{} cannot attack") if has(state, piece, "cannot attack") else None


def why_not_defender(state: State, attackers: Sequence[Piece], defender: int) -> Why:
    side = state.primary ^ 1
    if defender == PLAYER:
        if any(not piece.stunned and piece.row != "hidden" for piece in characters(state, side)):
            return (
                "CR-39",
                "a player with a visible character that is not stunned cannot be attacked directly",
            )
        return ("CR-45", "a team cannot attack a player directly") if len(attackers) > 1 else None
    piece = state.pieces.get(defender)
    if not piece or piece.side != side or piece.kind != "character" or piece.stunned:
        return "CR-39", "only an opposing character that is not stunned can be the defender"
    if piece.row == "hidden":
        return "CR-54", "{} is in the hidden area"
    if is_protected(state, piece) and not all(has(state, one, "flight") for one in attackers):
        return "CR-38", "{} is protected, so every attacker needs flight"
    return ("CR-38", "{} cannot be attacked") if has(state, piece, "cannot be attacked") else None


def share_a_team(state: State, pieces: Sequence[Piece]) -> bool:
    return len(pieces) < 2 or bool(frozenset.intersection(*(teams_of(state, piece) for piece in pieces)))


def defenders(state: State, attackers: Sequence[Piece]) -> Iterator[int]:
    for piece in characters(state, state.primary ^ 1):
        if not piece.stunned and not why_not_defender(state, attackers, piece.id):
            yield piece.id
    if not why_not_defender(state, attackers, PLAYER):
        yield PLAYER


def why_not_join(state: State, team: Sequence[Piece], piece: Piece) -> Why:
    if why := why_not_attacker(state, piece):
        return why
    if team:
        if any(piece is other for other in team):
            return "CR-45", "{} is in the attack already"
        if not share_a_team(state, [*team, piece]):
            return "CR-44", "{} does not share a team with the other attackers"
    for _ in defenders(state, [*team, piece]):
        return None
    return (
        ("CR-45", "with {} the team would have no character to attack")
        if team
        else ("CR-38", "{} has nothing to attack")
    )


def attackers_of(state: State) -> list[Piece]:
    assert state.attack
    return [state.pieces[number] for number in state.attack.attackers if number in state.pieces]


def choices(state: State) -> list[Order]:
    team = attackers_of(state)
    if state.asking == "strike":
        return [Order("choose", piece.id) for piece in team]
    mates = [
        p.id for p in characters(state, state.primary) if not p.exhausted and not why_not_join(state, team, p)
    ]
    return [
        Order("choose", number or SEATS[state.primary ^ 1]) for number in (*defenders(state, team), *mates)
    ]


def choose(state: State, order: Order) -> bool:
    """Add an attacker, or name the defender and so complete the proposal."""
    attack, number = state.attack, order.ref if isinstance(order.ref, int) else PLAYER
    assert attack
    if number and state.pieces[number].side == state.primary:
        attack.attackers += (number,)
        return False
    attack.defender, attack.stage, attack.team = number, "proposed", len(attack.attackers) > 1
    if state.log:
        team = either((named(state, one) for one in attack.attackers), "and")
        kind = "a team attack" if attack.team else "an attack"
        state.log.say(
            f"{NAMES[state.primary]} proposes {kind} by {team} on {defender_name(state, number)}.", "VS-23"
        )
    return True


def defender_name(state: State, number: int) -> str:
    return named(state, number) if number else NAMES[state.primary ^ 1]


def why_illegal(state: State, attack: Attack) -> str:
    """VS-24. One attacker that fails spoils the whole proposal (VS-28)."""
    team = attackers_of(state)
    if len(team) < len(attack.attackers):
        return "a proposed attacker has left play"
    for piece in team:
        if why := why_not_attacker(state, piece):
            return why[1].format(named(state, piece.id))
    if why := why_not_defender(state, team, attack.defender):
        return why[1].format(named(state, attack.defender))
    return "" if share_a_team(state, team) else "the attackers no longer share a team"


def go_on(state: State) -> bool:
    """After a double pass on an empty chain. False means that the defending player must choose first."""
    attack = state.attack
    assert attack
    if attack.stage == "proposed":
        _begin(state, attack)
    elif attack.stage == "begun" and len(attack.attackers) > 1 and attack.defender > 0:
        state.asking, state.decider = "strike", state.primary ^ 1
        return False
    else:
        conclude(state, attack.attackers[0] if attack.attackers else NOBODY)
    return True


def _begin(state: State, attack: Attack) -> None:
    if why := why_illegal(state, attack):
        attack.stage, attack.attackers, attack.defender = "failed", (), NOBODY
        if state.log:
            state.log.say(f"The attack fails its legality check: {why}.", "VS-27")
        return
    attack.stage = "begun"
    team, defender = attackers_of(state), state.pieces.get(attack.defender)
    if state.log:
        state.log.say("The attack is legal, and the attackers exhaust.", "VS-25")
    for piece in team:
        objects.exhaust(state, piece)
        objects.fire(state, "attacks", piece.side, piece, defender)
        if attack.team:
            objects.fire(state, "team attacks", piece.side, piece, defender)
    if defender:
        objects.fire(state, "is attacked", defender.side, defender)


class Supposing:
    """Looks at the table as if an attack had begun, so that powers for attackers and defenders count."""

    def __init__(self, state: State, team: Sequence[Piece], defender: int) -> None:
        self.state, self.real = state, state.attack
        self.supposed = Attack(tuple([piece.id for piece in team]), defender, "begun", len(team) > 1)

    def __enter__(self) -> None:
        if not self.real or self.real.stage != "begun":
            self.state.attack = self.supposed

    def __exit__(self, *_: object) -> None:
        self.state.attack = self.real


def forecast(state: State, team: Sequence[Piece], defender: Piece | None, as_team: bool) -> Forecast:
    atk = sum([stat(state, piece, "ATK") for piece in team])
    if not defender:
        return Forecast(atk, False, [], atk)  # CR-39
    defense, answer = stat(state, defender, "DEF"), stat(state, defender, "ATK")
    at_risk = [p for p in team if answer >= stat(state, p, "DEF") and objects.can_be_stunned(state, p)]
    held = (
        as_team or has(state, defender, "reinforcement") or has(state, team[0], "cannot cause breakthrough")
    )
    stuns = atk >= defense and objects.can_be_stunned(state, defender)
    return Forecast(atk, stuns, at_risk, 0 if held else max(0, atk - defense))


def conclude(state: State, struck: int) -> None:
    """`struck` is the attacker that the defender's ATK is compared with."""
    attack, log = state.attack, state.log
    assert attack
    team, defender = attackers_of(state), state.pieces.get(attack.defender)
    if not team:
        if log:
            log.say("The attack concludes with no attacker, and nothing happens.", "VS-33")
    elif attack.defender == NOBODY:
        if log:
            log.say("The attack concludes with no defender, so the attackers ready.", "VS-34")
        objects.ready(state, team)
    else:
        _compare(state, team, defender, forecast(state, team, defender, attack.team), struck)
    state.attack = None
    objects.expire(state, "attack")


def _compare(state: State, team: list[Piece], defender: Piece | None, outcome: Forecast, struck: int) -> None:
    side = state.primary ^ 1
    if not defender:
        return objects.change_endurance(state, side, -outcome.loss, " to the direct attack", "CR-39")
    if state.log:
        back = f"{stat(state, defender, 'ATK')} ATK against {stat(state, state.pieces[struck], 'DEF')} DEF"
        there = f"{outcome.atk} ATK against {stat(state, defender, 'DEF')} DEF"
        state.log.say(f"The attack concludes: {there}, and {back} in return.", "VS-35")
    fallen = [piece for piece in outcome.at_risk if piece.id == struck]
    for piece in fallen:
        objects.fire(state, "stun", side, defender, piece)
    for piece in team if outcome.stuns else ():
        objects.fire(state, "stun", piece.side, piece, defender)
    if outcome.loss:
        objects.fire(state, "causes breakthrough", team[0].side, team[0])
    objects.stun(state, [defender] * outcome.stuns + fallen, "CR-40")
    objects.change_endurance(state, side, -outcome.loss, " to breakthrough", "CR-43")


def why_not_reinforce(state: State, piece: Piece) -> Why:
    attack = state.attack
    defender = state.pieces.get(attack.defender) if attack and attack.stage == "begun" else None
    if not defender or defender.side != piece.side:
        return "CR-46", "you have no defender to reinforce"
    if piece.row != "support" or piece.exhausted or not adjacent(piece, defender):
        return "CR-46", "{} must be ready, in the support row, and behind or beside the defender"
    if not share_a_team(state, [piece, defender]):
        return "CR-44", "{} does not share a team with the defender"
    return None


def outlook(state: State, team: Sequence[Piece], number: int, as_team: bool) -> list[str]:
    """The forecast in words."""
    if not team or number == NOBODY:
        return ["Nothing would happen." if not team else "With no defender, the attackers would ready."]
    defender, them = state.pieces.get(number), NAMES[state.primary ^ 1]
    with Supposing(state, team, number):
        outcome = forecast(state, team, defender, as_team)
        defense = defender and stat(state, defender, "DEF")
    if not defender:
        return [f"{them} would lose {outcome.loss} endurance."] if number == PLAYER else []
    fate = "would be stunned" if outcome.stuns else "would hold"
    lines = [f"{outcome.atk} ATK against {defense} DEF: {named(state, number)} {fate}."]
    if outcome.at_risk:
        risked = either(named(state, piece.id) for piece in outcome.at_risk)
        lines.append(f"{risked} {'could' if len(team) > 1 else 'would'} be stunned in return.")
    cost = state.cards[defender.card].cost * outcome.stuns
    if cost + outcome.loss:
        through = f" ({outcome.loss} by breakthrough)" if outcome.loss else ""
        lines.append(f"{them} would lose {cost + outcome.loss} endurance{through}.")
    return lines
