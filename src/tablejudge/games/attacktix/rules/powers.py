"""What each special power does (ATX-46, ATX-H06)."""

from collections.abc import Callable
from typing import TypeAlias

from tablejudge.core.events import Seat
from tablejudge.games.attacktix.model import field
from tablejudge.games.attacktix.model.cards import card
from tablejudge.games.attacktix.model.pack import Power
from tablejudge.games.attacktix.model.state import Figure, Zone, in_zone
from tablejudge.games.attacktix.rules import moving, zones
from tablejudge.games.attacktix.rules.attackback import Attackback, Shootback
from tablejudge.games.attacktix.rules.choosing import Choose
from tablejudge.games.attacktix.rules.step import Play
from tablejudge.games.attacktix.rules.windows import ADDS_A_FIGURE, POWERS, announce

Resolve: TypeAlias = Callable[[Play, Figure, Figure], None]


def power(*names: Power) -> Callable[[Resolve], None]:
    return lambda resolve: POWERS.update(dict.fromkeys(names, resolve))


@power("Recover")
def recover(play: Play, figure: Figure, attacker: Figure) -> None:
    rules, circles = play.rules, field.obstacles(play.rules, play.state, figure)
    if rules.house.recover_needs_room and field.spot_fault(rules, play.kind(figure).base, circles, figure.at):
        return announce(play, figure, "there is no room where it fell", "ATX-C21")
    zones.stand_at(play, figure, figure.at)
    announce(play, figure, "it stands up where it fell", "ATX-76")


@power("Rescue")
def rescue(play: Play, figure: Figure, attacker: Figure) -> None:
    zones.bring_to_line(play, figure)
    announce(play, figure, "it returns to the start line", "ATX-48")


@power("Capture")
def capture(play: Play, figure: Figure, attacker: Figure) -> None:
    if attacker.zone != "play" or attacker.side == figure.side:
        return announce(play, figure, "there is no opposing attacker to take")
    announce(play, figure, f"{attacker} now fights for {figure.side.title()}", "ATX-H06", attacker)
    zones.take_control(play, attacker, figure.side)


@power("Battle Cry")
def battle_cry(play: Play, figure: Figure, attacker: Figure) -> None:
    play.state.cries += (figure.side,)
    announce(play, figure, f"{figure.side.title()} has one more attack next turn", "ATX-127")


@power("Jam")
def jam(play: Play, figure: Figure, attacker: Figure) -> None:
    play.state.jammed = True
    stopped = play.rules.house.jam_stops.replace("both", "weapons")
    announce(play, figure, f"all {stopped}, on every side, are jammed for the rest of this turn", "ATX-125")


@power("Attackback", "Shootback")
def answer_back(play: Play, figure: Figure, attacker: Figure) -> None:
    model = play.kind(figure).model
    step, gift = (Attackback, "move and attack") if model.power == "Attackback" else (Shootback, "shot")
    play.push(step(figure.side, figure.id, left=model.count))
    announce(play, figure, f"a free {gift} for {model.count} {' or '.join(model.on) or 'figure'}")


@power("Rally", "Recruit", "Transform", "Vanquish", "Stun", "Evade", "Force Push")
def choose_targets(play: Play, figure: Figure, attacker: Figure) -> None:
    model = play.kind(figure).model
    count, rule = (1, "ATX-C29") if model.power == "Transform" else (model.count, "ATX-57")
    if (step := ChooseForPower(figure.side, figure.id, left=count)).targets(play):
        play.push(step)
    else:
        announce(play, figure, "there is no figure for it to work on", rule)


class ChooseForPower(Choose, frozen=True):
    def prompt(self, play: Play, seat: Seat) -> str:
        source = play.state.figures[self.figure]
        return f"Choose a figure for {source}. {card(play.kind(source)).power}"

    def targets(self, play: Play) -> list[Figure]:
        model = play.kind(play.state.figures[self.figure]).model
        zone: Zone = play.rules.house.vanquish_from if model.power == "Vanquish" else "play"  # ATX-C27
        if model.power in ADDS_A_FIGURE:
            if not zones.has_room(play, self.seat):
                return []
            zone = "defeated" if model.power == "Rally" else "backup"
        friendly = model.power in ("Rally", "Recruit", "Transform", "Evade")  # ATX-63, ATX-C40
        found = (f for f in in_zone(play.state, zone) if (f.side == self.seat) == friendly)
        return [f for f in found if f.id not in self.figures and play.kind(f).answers_to(model.on)]

    def work_on(self, play: Play, source: Figure, target: Figure) -> None:
        def say(text: str, rule: str) -> None:
            announce(play, source, f"{target} {text}", rule, target)

        house, own_turn = play.rules.house, play.state.turn == target.side
        match play.kind(source).model.power:
            case "Rally" | "Recruit":
                zones.bring_to_line(play, target)
                say("enters play on the start line", "ATX-48")
            case "Transform":
                zones.stand_at(play, target, source.at)
                target.transformed, target.facing = True, source.facing
                say("takes its place", "ATX-99")
            case "Vanquish":
                say("is eliminated", "ATX-108")
                zones.eliminate(play, target)
            case "Stun":
                target.stunned = house.stun_turns + own_turn
                say("is stunned, and cannot move in its next turn", "ATX-123")
            case "Evade":
                target.evading = house.evade_turns + (not own_turn)
                say("cannot be attacked until the opponent's next turn is over", "ATX-120")
            case "Force Push":
                say("is moved up to 4 tix", "ATX-H06")
                if not play.rules.toys:
                    play.push(moving.ForcePush(self.seat, target.id))
