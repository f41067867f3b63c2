"""Battlechess as the Game protocol sees it."""

from collections.abc import Mapping, Sequence
from random import Random

from tablejudge.core.chance import NO_CHANCE, Chance
from tablejudge.core.events import Log, Seat, Viewer
from tablejudge.core.game import Option, Preview, Result
from tablejudge.core.steps import StepGame, with_steps
from tablejudge.games.battlechess.bot.tactics import BattlechessTactics
from tablejudge.games.battlechess.interface import mail, notation, offers
from tablejudge.games.battlechess.interface.contents import BattlechessContents
from tablejudge.games.battlechess.interface.diagram import diagram
from tablejudge.games.battlechess.interface.position import open_position
from tablejudge.games.battlechess.interface.secrets import change_secrets
from tablejudge.games.battlechess.interface.view import View, knowledge, view
from tablejudge.games.battlechess.model.orders import Order
from tablejudge.games.battlechess.model.pack import Pack, Rules, Settings
from tablejudge.games.battlechess.model.state import SEATS, State, copy
from tablejudge.games.battlechess.rules import defending, dogfight, ending, firing, moving, turn
from tablejudge.games.battlechess.rules.step import Play, Step
from tablejudge.games.battlechess.upgrades import UPGRADES


class Battlechess(StepGame[State, Order, View, Play]):
    title = "Imperial Battlechess"
    blurb = "Cards move and fire eight starfighters a side. One of them is invisible."
    state_type, view_type, settings_type, pack_type = with_steps(State, Step), View, Settings, Pack
    upgrades = UPGRADES
    drawn_types = (offers.Choice, dogfight.Clash)
    turn_rule = "TIE-24"
    mail = mail.MAIL
    standing_orders = (defending.NEVER_DEFEND, firing.HOLD_FIRE)
    trials = ({}, {"dogfights": "pilots"})
    quick = True
    seats = SEATS

    def __init__(self, settings: Settings, pack: Pack) -> None:
        self.rules = Rules(settings, pack)
        self.contents, self.tactics = BattlechessContents(self.rules), BattlechessTactics(self.rules)

    def play(self, state: State, chance: Chance = NO_CHANCE, log: Log | None = None) -> Play:
        return Play(self.rules, state, chance, log)

    def start(self, lists: Mapping[Seat, str], chance: Chance, log: Log | None) -> State:
        return turn.set_up(self.rules, chance, log)

    def result(self, state: State) -> Result | None:
        return None if state.steps else ending.result(state)

    def copy(self, state: State) -> State:
        return copy(state)

    def read_order(self, state: State, seat: Seat, text: str) -> Sequence[Order]:
        orders, complete = notation.read(state, SEATS.index(seat), text)
        if len(orders) > 1 or complete:
            self.check(state, seat, orders[0])
            moving.check_whole_move(self.play(state), orders, complete)
        return orders

    def offer(self, state: State, seat: Seat) -> list[Option]:
        return [offers.option(self.rules, state, order) for order in self.options(state, seat)]

    def preview(self, state: State, seat: Seat, order: Order) -> Preview:
        return offers.preview(self.rules, state, order)

    def sample_orders(self, state: State, seat: Seat) -> list[str]:
        return mail.sample_orders(self.play(state), seat, self.options(state, seat))

    def view(self, state: State, viewer: Viewer) -> View:
        return view(self.rules, state, viewer)

    def knowledge(self, state: State, seat: Seat) -> View:
        return knowledge(self.rules, state, seat)

    def sample(self, known: View, rng: Random) -> State:
        return open_position(self.rules, known, rng)

    def change_secrets(self, state: State, seat: Seat, rng: Random) -> None:
        change_secrets(state, SEATS.index(seat), rng)

    def draw(self, view: View) -> str:
        return diagram(view)
