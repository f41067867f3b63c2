"""Black Powder Red Earth 28mm as the Game protocol sees it."""

from collections.abc import Mapping, Sequence
from random import Random

from tablejudge.core.chance import NO_CHANCE, Chance
from tablejudge.core.events import Log, Seat, Viewer
from tablejudge.core.game import Option, Preview, Result
from tablejudge.core.steps import StepGame, with_steps
from tablejudge.games.bpre.bot.rollouts import run_roughly
from tablejudge.games.bpre.bot.tactics import BpreTactics
from tablejudge.games.bpre.interface import forces, notation, offers, view
from tablejudge.games.bpre.interface.contents import BpreContents, Stock
from tablejudge.games.bpre.interface.diagram import diagram
from tablejudge.games.bpre.interface.mail import MAIL
from tablejudge.games.bpre.interface.position import open_position
from tablejudge.games.bpre.interface.screen import SCREEN_TYPES, BpreScreen
from tablejudge.games.bpre.interface.secrets import change_secrets
from tablejudge.games.bpre.interface.view import View
from tablejudge.games.bpre.model.orders import PASS, Order
from tablejudge.games.bpre.model.pack import Pack, Rules, Settings
from tablejudge.games.bpre.model.state import ASSAULTER, DEFENDER, SEATS, State, copy
from tablejudge.games.bpre.rules.deployment import Arrive
from tablejudge.games.bpre.rules.fires import Plan
from tablejudge.games.bpre.rules.standing import NO_CHOICE, ORDERS, QUIET
from tablejudge.games.bpre.rules.step import Cue, Play, Step, check_order
from tablejudge.games.bpre.rules.turn import NextActivation
from tablejudge.games.bpre.rules.walk import Walk
from tablejudge.games.bpre.upgrades import UPGRADES


class Bpre(StepGame[State, Order, View, Play]):
    title = "Black Powder Red Earth 28mm"
    blurb = "A modern skirmish on an open table. The referee measures every line of sight and every reaction."
    state_type, view_type, settings_type, pack_type = with_steps(State, Step), View, Settings, Pack
    upgrades = UPGRADES
    drawn_types = (offers.Choice, offers.Sketch, Cue, Stock, *SCREEN_TYPES)
    turn_rule = "BPR-C02"
    any_time_orders = ("look",)
    mail = MAIL
    screen = BpreScreen()
    standing_orders = ORDERS
    list_name = "force"
    trials = (
        {},
        {"mission": "Two Lines", "sealed": True},
        {"mission": "Dead Air", "atmospherics": "high wind"},
    )
    seats = SEATS

    def __init__(self, settings: Settings, pack: Pack) -> None:
        self.rules = Rules(settings, pack)
        self.contents, self.tactics = BpreContents(self.rules), BpreTactics(self.rules)

    @classmethod
    def warm_up(cls) -> None:
        from tablejudge.games.bpre.bot import choosing, evaluation  # noqa: F401
        from tablejudge.games.bpre.model import ground

        ground.compile_all()

    def play(self, state: State, chance: Chance = NO_CHANCE, log: Log | None = None) -> Play:
        return Play(self.rules, state, chance, log)

    def run(self, state: State, play: Play) -> None:
        return run_roughly(play) if play.chance.rough else super().run(state, play)

    def start(self, lists: Mapping[Seat, str], chance: Chance, log: Log | None) -> State:
        (ours, assaulter), (theirs, defender) = (
            forces.units_and_cards(self.rules, lists[s], s[0].upper()) for s in SEATS
        )
        state = State(ours | theirs, [assaulter, defender], dict.fromkeys(self.rules.doors, "closed"), [])
        play = Play(self.rules, state, chance, log)
        play.say(f"{self.rules.name}. {self.rules.mission.goal()}", "BPR-H18")
        play.next(Plan(), Arrive(DEFENDER, 0), Arrive(ASSAULTER, 0), NextActivation())
        self.run(state, play)
        return state

    def check(self, state: State, seat: Seat, order: Order) -> None:
        check_order(self.play(state), SEATS.index(seat), order)

    def apply(self, state: State, seat: Seat, order: Order, chance: Chance, log: Log | None = None) -> None:
        if order.verb == "look":
            return
        if seat != SEATS[state.acting] and Walk() in state.steps:
            chance.peek()  # whatever the answer, more of the mover's secret plan may come to light
        super().apply(state, seat, order, chance, log)

    def standing_answer(
        self, state: State, seat: Seat, standing: frozenset[str]
    ) -> tuple[Order | None, frozenset[str]]:
        if NO_CHOICE.name not in standing:
            return super().standing_answer(state, seat, standing)
        if state.steps[-1].must_pass(self.play(state), seat):
            return PASS, standing
        # The seat holds an answer.
        return super().standing_answer(state, seat, standing - {QUIET.name})[0], standing

    def result(self, state: State) -> Result | None:
        if not (ending := state.ending):
            return None
        return Result([] if ending.winner is None else [SEATS[ending.winner]], ending.reason, "BPR-H18")

    def copy(self, state: State) -> State:
        return copy(state)

    def read_order(self, state: State, seat: Seat, text: str) -> Sequence[Order]:
        return notation.read(self.play(state), SEATS.index(seat), text)

    def offer(self, state: State, seat: Seat) -> list[Option]:
        return offers.offer(self.play(state), state.steps[-1], SEATS.index(seat))

    def preview(self, state: State, seat: Seat, order: Order) -> Preview:
        return offers.preview(self.play(state), SEATS.index(seat), order)

    def view(self, state: State, viewer: Viewer) -> View:
        return view.view(self.rules, state, viewer)

    def knowledge(self, state: State, seat: Seat) -> View:
        return view.knowledge(state, Viewer((seat,)))

    def sample(self, known: View, rng: Random) -> State:
        return open_position(self, self.rules, known, rng)

    def change_secrets(self, state: State, seat: Seat, rng: Random) -> None:
        change_secrets(self.play(state), SEATS.index(seat), rng)

    def draw(self, view: View) -> str:
        return diagram(view)
