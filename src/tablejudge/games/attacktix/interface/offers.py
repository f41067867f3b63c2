"""Options and previews, as a screen needs them."""

from collections.abc import Iterator
from math import cos, radians, sin
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.events import Seat
from tablejudge.core.game import Option, Preview, percent
from tablejudge.games.attacktix.model import aim, field
from tablejudge.games.attacktix.model.orders import Act, Attack, Move, Order
from tablejudge.games.attacktix.model.pack import Rules
from tablejudge.games.attacktix.model.physics.flight import ARC, rise
from tablejudge.games.attacktix.model.physics.scene import Release
from tablejudge.games.attacktix.model.state import team
from tablejudge.games.attacktix.rules import attacks, moving
from tablejudge.games.attacktix.rules.step import Play

Place = tuple[float, float, float]

_USES = {"Spinner": "Spin for attacks", "Medic": "Turn the pointer", "Overdrive": "Spin for a double move"}


class Handle(Struct, frozen=True):
    """Something to do with a figure on the table: drag it so many `tix`, aim it, or just pick it.

    The order of an option whose handle has a range is one choice from within that range.
    """

    verb: Literal["move", "push", "place", "fire", "strike", "turret", "pick", "handle"]
    figure: str
    tix: float = 0
    target: str = ""
    chance: float = 0
    label: str = ""


class Guide(Struct, frozen=True):
    """A draft as the table draws it: a path and its length, or a weapon's line and its odds."""

    order: str
    line: list[Place]
    tix: float = 0
    facing: float = 0
    lift: float = 0
    odds: list[aim.Odds] = []


def _label(play: Play, act: Act) -> str:
    figure = play.state.figures.get(act.figure)
    model = play.kind(figure).model if figure else None
    return {
        "end": "End turn",
        "call": f"Call {act.word}",
        "answer": act.word.capitalize(),
        "place": "" if act.number is not None else "Leave it there",
        "resolve": f"{model and model.power}: {figure}",
        "choose": str(figure),
        "use": f"{model and _USES.get(model.effect or '')}: {figure}",
        "possess": f"{model and model.effect}: {act.figure} is touching {act.word}",
        "take": f"Take the flag with {act.figure}",
        "cross": f"{act.figure} is home with the flag",
        "reinforce": f"Bring in {figure}",
        "reel": "Draw the hook back",
        "lose": "Missile lost",
    }.get(act.verb, act.verb.title())


def offer(play: Play, seat: Seat) -> list[Option]:
    found = []
    for order in play.step.options(play, seat):
        if isinstance(order, Act):
            handle = Handle("pick", order.figure) if order.verb in ("resolve", "choose") else None
            found.append(Option(str(order), _label(play, order), handle))
        elif isinstance(order, Attack) and order.target:
            odds = aim.odds(play.rules, play.state, order)
            chance = sum(met.topple for met in odds if met.figure == order.target)
            found.append(Option(str(order), data=Handle(order.verb, order.figure, 0, order.target, chance)))
        else:
            found.append(Option(str(order)))
    return found + [Option(str(order), data=handle) for order, handle in _handles(play)]


def _handles(play: Play) -> Iterator[tuple[Order, Handle]]:
    step, report = play.step, "none" if play.rules.toys else ""
    if isinstance(step, moving.ForcePush):
        yield next(step.options(play, step.seat)), Handle("push", step.figure, moving.PUSH)
    for figure in team(play.state, step.seat):
        if not step.why_not(play, stay := Act("place", figure.id)):
            yield stay, Handle("place", figure.id)
        still, tix = Move("move", figure.id, (figure.at,)), moving.tix_left(play, figure)
        if tix > moving.LEAST and not step.why_not(play, still):
            yield still, Handle("move", figure.id, tix)
        for attack in attacks.weapons(play, figure) if "fire" in step.verbs else ():
            ahead = replace(attack, facing=attacks.facing_of(figure), report=report)
            yield ahead, Handle(attack.verb, figure.id, label="free" if attacks.is_free(play, attack) else "")
        for verb in "reel", "lose", "unload" if figure.loaded else "reload":
            if not step.why_not(play, act := Act(verb, figure.id)):
                yield act, Handle("handle", figure.id, label=_label(play, act))


def preview(play: Play, order: Order) -> Preview:
    rules, state = play.rules, play.state
    if isinstance(order, Move):
        figure, tix = state.figures[order.figure], moving.tix_of(play, order)
        line = [(*point, field.level(rules, point)) for point in (figure.at, *order.path)]
        text = f"{figure} goes {tix:.1f} of its {moving.tix_left(play, figure):.1f} tix."
        lines = [text, "That wins the game."] if moving.crosses(play, order) else [text]
        return Preview(lines, Guide(str(order), line, tix))
    if isinstance(order, Act) and order.verb == "place" and order.number is not None:
        spot = field.line_spot(rules, state.figures[order.figure], order.number)
        return Preview([], Guide(str(order), [(*spot, 0)]))
    if isinstance(order, Act) or order.report:
        return Preview()
    release, odds, lines = aim.release(rules, state, order), aim.odds(rules, state, order), []
    for met in odds:
        whose = "Your own " if (figure := state.figures[met.figure]).side == play.step.seat else ""
        lines.append(f"{whose}{figure} falls about {percent(min(met.topple, 0.99))} of the time.")
    lines = lines or ["Nothing is in the way of this attack."]
    others = (figure for figure in team(state, play.step.seat) if figure.id != order.figure)
    if play.step.in_turn and any(moving.is_fresh(play, figure) for figure in others):
        lines.append("Attacking ends all your moving this turn.")  # ATX-25
    return Preview(lines, Guide(str(order), _line(rules, release), 0, release.facing, release.lift, odds))


def _line(rules: Rules, release: Release) -> list[Place]:
    """The way that the missile, or the tip of the blade, would go with no scatter."""
    weapon, z = release.weapon, release.z + release.weapon.height

    def place(facing: float, tix: float, z: float) -> Place:
        x, y = release.x + tix * sin(radians(facing)), release.y + tix * cos(radians(facing))
        return round(x, 2), round(y, 2), round(z, 2)

    if weapon.strikes:
        return [place(release.facing + ARC * (n / 12 - 0.5), weapon.reach, z) for n in range(13)]
    line = []
    for tix in range(int(weapon.reach or 2 * rules.size) + 1):
        line.append(point := place(release.facing, tix, max(0.0, z + rise(weapon, release.lift, tix))))
        if not point[2] or field.off_centre(rules, point[:2]) > rules.middle:
            break
    return line
