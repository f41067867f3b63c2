"""Effects: how often each can be used, and what it does. A figure has its effect while in play (ATX-49)."""

from msgspec.structs import replace

from tablejudge.core.errors import Refusal
from tablejudge.core.events import Seat
from tablejudge.games.attacktix.model.cards import card
from tablejudge.games.attacktix.model.orders import Act
from tablejudge.games.attacktix.model.pack import ACTIVE, PASSIVE, Rules
from tablejudge.games.attacktix.model.state import ATTACKS, Figure, Id, State, has_another, in_zone, team
from tablejudge.games.attacktix.rules import zones
from tablejudge.games.attacktix.rules.choosing import Choose
from tablejudge.games.attacktix.rules.step import Play, Step


def _limit(play: Play, figure: Figure) -> str:
    """Limits go by player and effect, and each disguised hero has an effect of his own (ATX-52, ATX-C06)."""
    effect = play.kind(figure).model.effect
    return f"{figure.side} {figure.name if effect == 'Disguise' else effect}"


def is_used(play: Play, figure: Figure) -> bool:
    return _limit(play, figure) in play.state.used + play.state.used_this_round


def use_up(play: Play, figure: Figure) -> None:
    if play.kind(figure).model.effect in ACTIVE + PASSIVE:  # ATX-112, ATX-114
        play.state.used_this_round += (_limit(play, figure),)
    else:  # ATX-87, ATX-118
        play.state.used += (_limit(play, figure),)


def mode_fault(rules: Rules) -> Refusal | None:
    rule = "ATX-10" if rules.mode == "quick" else "ATX-13"
    return None if rules.powers else Refusal(rule, "powers and effects are off in this mode")


def attacks_free(play: Play, figure: Figure) -> bool:
    """Whether an Action effect would make this figure's attack free (ATX-64, ATX-86, ATX-102, ATX-C26)."""
    model = play.kind(figure).model
    if not model.effect or not play.rules.powers or is_used(play, figure):
        return False
    if model.effect == "Disguise":
        return has_another(play.rules, play.state, figure, (model.needs,))
    return (model.effect == "Rage" and figure.raging) or (model.effect == "Energon" and figure.transformed)


def use_fault(play: Play, figure: Figure, act: Act) -> Refusal | None:
    if fault := mode_fault(play.rules):
        return fault
    if not play.step.in_turn:  # ATX-C09
        return Refusal("ATX-116", "an Active effect is never used in an attackback or shootback")
    if fault := zones.command_fault(play, figure):
        return fault
    if (effect := play.kind(figure).model.effect) not in ACTIVE:
        return Refusal("ATX-113", f"{figure} has no effect to operate")
    if is_used(play, figure):
        return Refusal("ATX-114", f"you have already used {effect} this round")
    if play.state.phase != "start":  # ATX-51, ATX-115, ATX-C08
        return Refusal("ATX-65", f"{effect} is used before anything else in the turn, or not at all")
    return None


def use(play: Play, figure: Figure, act: Act) -> None:
    use_up(play, figure)
    state, house, effect = play.state, play.rules.house, play.kind(figure).model.effect
    if effect == "Spinner":
        spun = int(play.chance.choose([*map(str, house.spinner)], "spinner", f"the spinner of {figure}"))
        state.attacks = max(0, state.attacks + spun - ATTACKS)
        works, text = False, f"spins {spun}, so {figure.side.title()} has {attack_count(state)} this turn"
    elif effect == "Medic":
        figure.pointer = figure.pointer % house.medic_steps + 1
        works, text = figure.pointer == 1, f"turns its pointer to {figure.pointer}"
    else:
        works = play.chance.roll(3, f"the spinner of {figure}") > 1
        text = "spins, and may double a move" if works else "spins, and nothing happens"
    play.say(f"{figure} {text}.", "ATX-H08", figure)
    if works:
        play.push(ChooseForEffect(figure.side, figure.id))


def attack_count(state: State) -> str:
    return "1 attack" if state.attacks == 1 else f"{state.attacks} attacks"


class ChooseForEffect(Choose, frozen=True):
    """The figure that a Medic brings back, or whose move Overdrive doubles."""

    def prompt(self, play: Play, seat: Seat) -> str:
        source = play.state.figures[self.figure]
        return f"Choose a figure for {source}. {card(play.kind(source)).effect}"

    def targets(self, play: Play) -> list[Figure]:
        model = play.kind(play.state.figures[self.figure]).model
        if model.effect == "Medic":
            return [figure for figure in in_zone(play.state, "defeated") if figure.side == self.seat]
        return [f for f in team(play.state, self.seat) if play.kind(f).answers_to((model.needs,))]

    def work_on(self, play: Play, source: Figure, target: Figure) -> None:
        if play.kind(source).model.effect == "Medic":
            zones.bring_to_line(play, target)
            play.say(f"{target} returns to the start line.", "ATX-H08", target)
        else:
            target.doubled = True
            play.say(f"{target} moves double this turn.", "ATX-H08", target)


class SpringBack(Step, frozen=True):
    """Spider-Man's Passive effect, for the side that he fell on."""

    kind, rules = "passive", ("ATX-111", "ATX-C26", "ATX-C28")

    figure: Id

    def run(self, play: Play) -> None:
        figure = play.state.figures[self.figure]
        as_fallen = replace(figure, side=self.seat)
        if (
            figure.zone in ("defeated", "reserve")
            and not is_used(play, as_fallen)
            and has_another(play.rules, play.state, as_fallen, (play.kind(figure).model.needs,))
            and zones.has_room(play, self.seat)
        ):
            figure.side = self.seat
            use_up(play, figure)
            zones.stand_at(play, figure, figure.at)
            play.say(f"{figure} springs back up.", "ATX-111", figure)
