"""The attack step: proposing an attack, and its legality check (VS-23 to VS-28, CR-36 to CR-39)."""

from collections.abc import Iterator, Sequence

from tablejudge.core.errors import either
from tablejudge.core.events import Seat
from tablejudge.games.vs.language.keywords import ENERGIZE
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.state import NAMES, NOBODY, PLAYER, PLAYERS, SEATS, Attack, Link, Piece, State
from tablejudge.games.vs.rules.board.places import characters, is_protected
from tablejudge.games.vs.rules.board.values import forbidden, has, permitted, share_a_team
from tablejudge.games.vs.rules.changes import objects
from tablejudge.games.vs.rules.changes.triggers import fire
from tablejudge.games.vs.rules.combat import Conclude, SupposedAttack, attackers_of
from tablejudge.games.vs.rules.effects import chain
from tablejudge.games.vs.rules.priority import Priority
from tablejudge.games.vs.rules.step import Step, Why, _Question


class AttackStep(Priority, frozen=True):
    rules = ("CR-15", "VS-23")
    verb, ending = "attack", "End attacks"

    def own_prompt(self, state: State) -> str:
        return "Choose a ready character to attack with, or end your attacks."

    def own_options(self, state: State, side: int) -> list[Order]:
        return [Order("attack", p.id) for p in characters(state, side) if not _why_not_join(state, (), p)]

    def why_not_own(self, state: State, order: Order) -> Why:
        return _why_not_join(state, (), state.pieces[order.ref]) if isinstance(order.ref, int) else None

    def apply_own(self, state: State, side: int, order: Order) -> None:
        state.attack = Attack((int(order.ref),))
        state.steps += CheckAttack(), Priority(), Propose(side)

    def has_work(self, state: State, side: int) -> bool:
        """Even with nobody ready, since an effect may ready a character or KO one."""
        return bool(characters(state, side)) or any(piece.stunned for piece in state.pieces.values())


class Propose(_Question, frozen=True):
    """Add an attacker, or name the defender. No card can see a proposal (VS-26), so nothing triggers."""

    rules = ("VS-23", "CR-38", "CR-39", "CR-44", "CR-45")
    asking = "attack"

    def prompt(self, state: State, seat: Seat) -> str:
        return "Choose the defender, or first add a teammate to make it a team attack."

    def options(self, state: State, seat: Seat) -> list[Order]:
        team, player = attackers_of(state), SEATS[state.primary ^ 1]
        mates = [p.id for p in characters(state, state.primary) if not _why_not_join(state, team, p)]
        return [Order("choose", number or player) for number in (*_defenders(state, team), *mates)]

    def why_not(self, state: State, order: Order) -> Why:
        if order.verb != "choose" or not (isinstance(order.ref, int) or order.ref in SEATS):
            return super().why_not(state, order)
        piece = state.pieces.get(order.ref) if isinstance(order.ref, int) else None
        if piece and piece.side == state.primary:
            return _why_not_join(state, attackers_of(state), piece)
        why = why_not_defender(state, attackers_of(state), piece.id if piece else PLAYER)
        return why or ("CR-45", "that attacker can only team attack")

    def apply(self, state: State, seat: Seat, order: Order) -> None:
        attack, number = state.attack, order.ref if isinstance(order.ref, int) else PLAYER
        assert attack
        if number and state.pieces[number].side == state.primary:
            attack.attackers += (number,)
            return state.steps.append(self)
        attack.defender, attack.stage, attack.team = number, "proposed", len(attack.attackers) > 1
        if state.log:
            team = either((named(state, one) for one in attack.attackers), "and")
            kind = "a team attack" if attack.team else "an attack"
            defender = named(state, number or SEATS[state.primary ^ 1])
            line = f"{NAMES[state.primary]} proposes {kind} by {team} on {defender}."
            say(state, line, "VS-23", *attack.attackers, number)


class CheckAttack(Step, frozen=True):
    """Runs once both players have passed on a proposal (VS-24)."""

    def run(self, state: State) -> None:
        assert state.attack
        _begin(state, state.attack)
        state.priority = state.primary
        state.steps += Conclude(), Priority(), chain.SETTLE


def _begin(state: State, attack: Attack) -> None:
    if why := why_illegal(state, attack):
        if state.log:
            say(
                state,
                f"The attack fails its legality check: {why}.",
                "VS-27",
                *attack.attackers,
                attack.defender,
            )
        attack.stage, attack.attackers, attack.defender = "failed", (), NOBODY  # VS-36, VS-39
        return
    attack.stage = "begun"  # and it is never checked again (VS-29, VS-30, VL-59)
    team, defender = attackers_of(state), state.pieces.get(attack.defender)
    if state.log:
        state.log.say("The attack is legal, and the attackers exhaust.", "VS-25")
    state.attacks += 1
    foes = [defender] if defender else []
    for piece in team:
        if not forbidden(state, piece, "exhaust to attack"):
            objects.exhaust(state, piece)
    fire(state, "begins an attack", (PLAYERS[state.primary],))
    for happens in ("attacks", "team attacks") if attack.team else ("attacks",):
        fire(state, happens, team, foes or (PLAYERS[state.primary ^ 1],))
    fire(state, "enters combat", team, foes)
    if defender:
        fire(state, "defends", foes, team)
        fire(state, "enters combat", foes, team)
        fire(state, "is team attacked", foes if attack.team else (), team)
        if has(state, defender, "energize"):
            state.waiting.append(Link(defender.side, "trigger", defender.card, defender.id, ENERGIZE))


def why_illegal(state: State, attack: Attack) -> str:
    """VS-24, VL-54. One attacker that fails spoils the whole proposal (VS-28, VS-37)."""
    team = attackers_of(state)
    if len(team) < len(attack.attackers):
        return "a proposed attacker has left play"
    for piece in team:
        if why := why_not_attacker(state, piece):
            return why[1].format(named(state, piece.id))
    if why := why_not_defender(state, team, attack.defender):
        return why[1].format(named(state, attack.defender))
    if len(team) == 1 and not _may_go_alone(state, team[0], attack.defender):
        return f"{named(state, team[0].id)} can only team attack"
    return "" if share_a_team(state, team) else "the attackers no longer share a team"


def why_not_attacker(state: State, piece: Piece) -> Why:
    if piece.kind != "character" or piece.side != state.primary:
        return "CR-36", "{} is not a character of the attacking player's"
    if piece.exhausted:
        return "VS-27", "{} is stunned" if piece.stunned else "{} is exhausted"
    if piece.row == "support" and not (
        has(state, piece, "range") or permitted(state, piece, "attack from support")
    ):
        return "CR-36", "{} needs range to attack from the support row"
    return ("CR-36", "{} cannot attack") if forbidden(state, piece, "attack") else None


def why_not_defender(state: State, attackers: Sequence[Piece], number: int) -> Why:
    side = state.primary ^ 1
    piece = state.pieces.get(number) if number else PLAYERS[side]
    if (
        number == PLAYER
    ):  # a team may attack directly too (VL-55), and may choose to pass hidden ones by (VL-53)
        guarded = any(not (other.stunned or other.hidden) for other in characters(state, side))
        if guarded and not all(permitted(state, one, "attack directly") for one in attackers):
            return (
                "CR-39",
                "a player with a visible character that is not stunned cannot be attacked directly",
            )
    elif not piece or piece.side != side or piece.kind != "character" or piece.stunned:  # VS-40
        return "CR-39", "only an opposing character that is not stunned can be the defender"
    elif piece.hidden and not _can_reach(state, attackers, piece):  # VL-49
        return "CR-54", "{} is in the hidden area"
    elif (
        is_protected(state, piece)
        and not permitted(state, piece, "be attacked protected")
        and not all(
            has(state, one, "flight") or permitted(state, one, "attack protected", piece) for one in attackers
        )
    ):
        return "CR-38", "{} is protected, so every attacker needs flight"
    assert piece
    if forbidden(state, piece, "be attacked", *attackers) or any(
        forbidden(state, one, "attack", piece) for one in attackers
    ):
        return "CR-38", "{} cannot be attacked" if number else "that attacker cannot attack a player"
    return None


def _can_reach(state: State, attackers: Sequence[Piece], hidden: Piece) -> bool:
    with SupposedAttack(state, attackers, hidden.id):
        return all(
            permitted(state, one, "attack hidden", hidden)
            or permitted(state, hidden, "be attacked hidden", one)
            for one in attackers
        )


def _may_go_alone(state: State, piece: Piece, defender: int) -> bool:
    return not forbidden(state, piece, "attack alone", state.pieces.get(defender) or PLAYERS[piece.side ^ 1])


def _defenders(state: State, attackers: Sequence[Piece]) -> Iterator[int]:
    for number in (
        *(piece.id for piece in characters(state, state.primary ^ 1) if not piece.stunned),
        PLAYER,
    ):
        if why_not_defender(state, attackers, number):
            continue
        if len(attackers) > 1 or _may_go_alone(state, attackers[0], number):
            yield number


def _why_not_join(state: State, team: Sequence[Piece], piece: Piece) -> Why:
    if why := why_not_attacker(state, piece):
        return why
    if team:
        if any(piece is other for other in team):
            return "CR-45", "{} is in the attack already"
        if forbidden(state, piece, "team attack") or forbidden(state, team[0], "team attack"):
            return "CR-45", "with {} it would be a team attack, which an attacker's text forbids"
        if not share_a_team(state, [*team, piece]):
            return "CR-44", "{} does not share a team with the other attackers"
    for _ in _defenders(state, [*team, piece]):
        return None
    if team:
        return "CR-45", "with {} the team would have no character to attack"
    if any(not _why_not_join(state, (piece,), other) for other in characters(state, piece.side)):
        return None  # it needs a teammate
    return "CR-38", "{} has nothing to attack"
