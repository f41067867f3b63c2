"""The Fire phase: choosing a card, declaring shots, and finding out what they hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat
from tablejudge.core.game import Standing
from tablejudge.games.battlechess.model.board import (
    BETWEEN,
    BIT,
    DISTANCE,
    KINDS,
    LEAPS,
    NAMES,
    PHANTOM,
    STAR,
    squares,
)
from tablejudge.games.battlechess.model.cards import ATTACK_KNIGHT, ATTACKS, TRACTOR, label, spell_points
from tablejudge.games.battlechess.model.orders import Order, PlayCard, Shot, card_orders, distance
from tablejudge.games.battlechess.model.state import (
    SIDES,
    Fight,
    State,
    cloaked,
    craft_ids,
    name,
    spend,
)
from tablejudge.games.battlechess.rules import phantom
from tablejudge.games.battlechess.rules.defending import Defend
from tablejudge.games.battlechess.rules.step import Play, Step, start_fault

HOLD_FIRE = Standing("hold fire", "End my turn when no enemy can be in range")
_NO_SHOT = "choose an Attack card and declare a shot, or undo and pass"


class FirePhase(Step, frozen=True):
    abstract = True
    phase = "fire"
    instruction = "the Move phase is over: attack or pass"
    example = '"attack 4: MB d1xd4" or "pass"'


class ChooseAttack(FirePhase, frozen=True):
    rules = ("TIE-25", "TIE-40", "TIE-42", "TIE-H21")

    def options(self, play: Play, seat: Seat) -> list[Order]:
        held = card_orders(play.state.hands[play.state.turn]).attacks
        return [*[order for order in held if self._usable(play, order.card)], "pass"]

    def _usable(self, play: Play, card: str) -> bool:
        return any(DeclareShot(card, ATTACKS[card]).plain_shots(play))

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        if isinstance(order, PlayCard) and order.card in ATTACKS:
            if order.card not in play.state.hands[play.state.turn]:
                raise Refusal("TIE-40", f"you hold no {label(order.card)}")
            if not self._usable(play, order.card):
                raise Refusal("TIE-42", f"{label(order.card)} reaches no visible enemy")
        elif isinstance(order, Shot):
            raise Refusal("TIE-40", "attacking takes an Attack card: choose one first")
        elif order == "fire":
            raise Refusal("TIE-41", _NO_SHOT)
        elif order != "pass":
            raise self.out_of_place(play, order)

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        if isinstance(order, PlayCard):
            play.state.steps.append(DeclareShot(order.card, ATTACKS[order.card]))
        elif play.log:
            play.log.say(f"{SIDES[play.state.turn]} holds fire.")

    def prompt(self, play: Play, seat: Seat) -> str:
        if self.options(play, seat) == ["pass"]:
            return "You have no shot. End your turn."
        return "Choose an Attack card, or end your turn."

    def standing_answer(self, play: Play, seat: Seat, standing: frozenset[str]) -> Order | None:
        """Pass if anyone can see that there is no shot, whatever the hand and wherever the Phantom is."""
        if HOLD_FIRE.name not in standing:
            return None
        state, side, reach = play.state, play.state.turn, 0
        for kind, at in enumerate(state.at[side * 8 : side * 8 + 8]):
            for square in squares(BIT[at] | (state.phantom_squares[side] if kind == PHANTOM else 0)):
                reach |= STAR[play.rules.ranges[kind]][square] | LEAPS[square]
        return None if reach & state.visible[side ^ 1] else "pass"


class DeclareShot(FirePhase, frozen=True):
    """Shots are declared one at a time, unseen, and fired together. Any craft may shoot."""

    rules = ("TIE-25", "TIE-19", "TIE-41", "TIE-44", "TIE-45", "TIE-H02", "TIE-H05", "TIE-H06")
    card: str
    left: int
    shots: tuple[Shot, ...] = ()

    def options(self, play: Play, seat: Seat) -> list[Order]:
        return [*self.open_shots(play), "fire"] if self.shots else [*self.open_shots(play)]

    def open_shots(self, play: Play) -> list[Shot]:
        shots = list(self.plain_shots(play))
        return shots + [replace(shot, tractor=True) for shot in shots] if self._has_tractor(play) else shots

    def _has_tractor(self, play: Play) -> bool:
        return play.state.hands[play.state.turn].count(TRACTOR) > sum(shot.tractor for shot in self.shots)

    def plain_shots(self, play: Play) -> Iterator[Shot]:
        """The legal shots with no Tractor Beam. Only enemies within reach are worth checking."""
        state, side = play.state, play.state.turn
        reach, enemies = LEAPS if self.card == ATTACK_KNIGHT else STAR[self.left], state.visible[side ^ 1]
        for kind, start in enumerate(state.at[side * 8 : side * 8 + 8]):
            if targets := reach[start] & enemies:
                for end in sorted(squares(targets), reverse=True):
                    if not self.shot_fault(play, shot := Shot(kind, start, end)):
                        yield shot

    def check(self, play: Play, seat: Seat, order: Order) -> None:
        if isinstance(order, Shot):
            if fault := self.shot_fault(play, order):
                raise fault
        elif isinstance(order, PlayCard) and order.card in ATTACKS:
            raise Refusal("TIE-H02", f"you have already chosen {label(self.card)}; undo to choose again")
        elif order not in ("pass", "fire"):
            raise self.out_of_place(play, order)
        elif not self.shots:
            raise Refusal("TIE-41", _NO_SHOT)
        elif order == "pass":
            raise Refusal("TIE-41", 'you have declared a shot: "fire", or undo it')

    def shot_fault(self, play: Play, shot: Shot) -> Refusal | None:
        state, side, knight = play.state, play.state.turn, self.card == ATTACK_KNIGHT
        kind, start, end, length = KINDS[shot.kind], shot.start, shot.end, distance(shot)
        if knight and self.shots:
            return Refusal("TIE-H04", "a Knight card fires one shot only")
        if fault := start_fault(state, shot, "TIE-41"):
            return fault
        if not BIT[end] & state.visible[side ^ 1]:
            return Refusal("TIE-H05", f"there is no visible enemy on {NAMES[end]}")
        for earlier in self.shots:
            if earlier.kind == shot.kind:
                return Refusal("TIE-H05", f"your {kind} already has its shot this turn")
            if earlier.end == end:
                return Refusal("TIE-H05", f"the craft on {NAMES[end]} is already a target this turn")
        if knight and not LEAPS[start] & BIT[end]:
            return Refusal("TIE-47", f"{NAMES[start]} to {NAMES[end]} is not a Knight's leap")
        if not knight and not DISTANCE[start][end]:
            return Refusal("TIE-43", f"{NAMES[start]} to {NAMES[end]} is not along a rank, file or diagonal")
        if length > (farthest := play.rules.ranges[shot.kind]):
            return Refusal("TIE-13", f"the {kind}'s Range is {farthest}, and that is {length}")
        if in_the_way := BETWEEN[start][end] & (state.visible[0] | state.visible[1]):
            return Refusal("TIE-46", f"the craft on {NAMES[next(squares(in_the_way))]} is in the way")
        if BETWEEN[start][end] & cloaked(state, side):
            return Refusal("TIE-48", "your own Phantom is in the way")
        if length > self.left:
            rule, needed = "TIE-45" if self.shots else "TIE-42", ATTACKS[self.card] - self.left + length
            return Refusal(rule, f"{label(self.card)} is too little: that needs {needed}")
        if shot.tractor and not self._has_tractor(play):
            return Refusal("TIE-H07", "you have no Tractor Beam left to play")
        return None

    def with_shot(self, shot: Shot) -> "DeclareShot":
        return DeclareShot(self.card, self.left - distance(shot), (*self.shots, shot))

    def apply(self, play: Play, seat: Seat, order: Order) -> None:
        if isinstance(order, Shot):
            play.state.steps.append(self.with_shot(order))
        else:
            _fire(play, self.card, self.shots)

    def prompt(self, play: Play, seat: Seat) -> str:
        if not self.shots:
            return f"{label(self.card)}: choose a craft, then its target."
        if self.open_shots(play):
            return f"Fire, or add a shot with the {spell_points(self.left)} left."
        return "Fire when ready."


def intended_fight(state: State, shot: Shot) -> Fight:
    """The fight that a shot starts if nothing unseen is in its way."""
    return Fight(state.turn * 8 + shot.kind, state.at.index(shot.end), distance(shot), shot.tractor)


def _fire(play: Play, card: str, shots: tuple[Shot, ...]) -> None:
    state, log, side, enemy = play.state, play.log, play.state.turn, play.state.turn ^ 1
    spend(state, side, card)
    if log:
        about = craft_ids(*(state.at.index(square) for shot in shots for square in (shot.start, shot.end)))
        log.say(f"{SIDES[side]} plays {label(card)}: {', '.join(map(str, shots))}.", "TIE-40", about=about)
    enemy_phantom = cloaked(state, enemy)
    if enemy_phantom:
        play.chance.peek()
    for shot in shots:
        fight, path = intended_fight(state, shot), BETWEEN[shot.start][shot.end]
        if shot.tractor:
            spend(state, side, TRACTOR)
        if path & enemy_phantom:
            hit = enemy * 8 + PHANTOM
            fight = Fight(fight.attacker, hit, DISTANCE[shot.start][state.at[hit]], shot.tractor)  # TIE-50
            if log:
                text = f"{name(hit)} is in the way of {shot}, and takes it at distance {fight.distance}."
                log.say(text, "TIE-49", about=craft_ids(hit, fight.attacker))
        phantom.reveal(state, fight.attacker, log)
        phantom.reveal(state, fight.defender, log)
        phantom.rule_out(state, path)
        state.fights += (fight,)
    state.steps.append(Defend())
