"""Attacktix as the Game protocol sees it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from tablejudge.core.chance import NO_CHANCE, Chance
from tablejudge.core.errors import BadInput
from tablejudge.core.events import Log, Seat, Viewer
from tablejudge.core.game import Option, Preview, Result, try_order
from tablejudge.core.notation import require_part_count, split_order
from tablejudge.core.steps import StepGame, with_steps
from tablejudge.games.attacktix.bot.tactics import AttacktixTactics
from tablejudge.games.attacktix.interface import notation, offers
from tablejudge.games.attacktix.interface.contents import Squads, Stock
from tablejudge.games.attacktix.interface.diagram import diagram
from tablejudge.games.attacktix.interface.figure_form import FormChoices
from tablejudge.games.attacktix.interface.mail import MAIL
from tablejudge.games.attacktix.interface.position import open_position
from tablejudge.games.attacktix.interface.screen import AttacktixScreen
from tablejudge.games.attacktix.interface.squad_lists import read_squad
from tablejudge.games.attacktix.interface.view import View, view
from tablejudge.games.attacktix.model.orders import Order
from tablejudge.games.attacktix.model.pack import Pack, Rules, Settings
from tablejudge.games.attacktix.model.physics.world import rapier
from tablejudge.games.attacktix.model.state import State, copy
from tablejudge.games.attacktix.rules import attacks, moving, setup, turn
from tablejudge.games.attacktix.rules.step import Play, Step
from tablejudge.games.attacktix.rules.windows import Window
from tablejudge.games.attacktix.upgrades import UPGRADES

MOST_PARTS = 100


class Attacktix(StepGame[State, Order, View, Play]):
    title = "Attacktix"
    blurb = "Aim, fire and watch them fall. Whoever has a figure left standing wins."
    state_type, view_type, settings_type, pack_type = with_steps(State, Step), View, Settings, Pack
    upgrades = UPGRADES
    drawn_types = (offers.Handle, offers.Guide, moving.Slide, attacks.Film, Window, Stock, FormChoices)
    turn_rule = "ATX-93"
    mail, screen = MAIL, AttacktixScreen()
    standing_orders = (turn.END_WHEN_SPENT,)
    list_name = "squad"
    trials = (
        {"rounds": 12},
        {"mode": "quick", "rounds": 8},
        {"mode": "equal", "points": 200, "tournament": True, "small_table": True, "rounds": 4},
        {"mode": "flag", "case": True, "turret": True, "rounds": 10},
        {"players": 4, "rounds": 5},
        {"toys": True, "players": 3},
    )

    def __init__(self, settings: Settings, pack: Pack) -> None:
        self.rules = rules = Rules(settings, pack)
        self.seats, self.contents, self.tactics = rules.seats, Squads(rules), AttacktixTactics(rules)

    @classmethod
    def warm_up(cls) -> None:
        with suppress(BadInput):  # the other games, and real toys, need no physics
            rapier()

    def play(self, state: State, chance: Chance = NO_CHANCE, log: Log | None = None) -> Play:
        return Play(self.rules, state, chance, log)

    def start(self, lists: Mapping[Seat, str], chance: Chance, log: Log | None) -> State:
        play = self.play(State(round=0), chance, log)
        setup.set_up(play, {seat: read_squad(self.rules, lists[seat]) for seat in self.seats})
        self.run(play.state, play)
        return play.state

    def waiting(self, state: State) -> Sequence[Seat]:
        """A position may stop at a decision with one answer, which play would not have asked."""
        return (state.steps[-1].seat,) if state.steps else ()

    def result(self, state: State) -> Result | None:
        return state.result

    def copy(self, state: State) -> State:
        return copy(state)

    def withdraw(self, state: State, seat: Seat, chance: Chance, log: Log) -> bool:
        if len(self.seats) == 2:
            return False
        turn.withdraw(play := self.play(state, chance, log), seat)
        self.run(state, play)
        return True

    def read_order(self, state: State, seat: Seat, text: str) -> Sequence[Order]:
        """Each part is read on the table that the earlier ones leave, as far as that can be known."""
        require_part_count(parts := split_order(text), MOST_PARTS, '"move R1 toward B2; end"')
        orders, known = [notation.read(self.play(state), seat, parts[0])], True
        for part in parts[1:]:
            if known and seat in self.waiting(state):
                after = try_order(self, state, seat, orders[-1])
                state, known = (after, True) if after and not after.result else (state, False)
            orders.append(notation.read(self.play(state), seat, part))
        return orders

    def offer(self, state: State, seat: Seat) -> list[Option]:
        return offers.offer(self.play(state), seat)

    def preview(self, state: State, seat: Seat, order: Order) -> Preview:
        return offers.preview(self.play(state), order)

    def view(self, state: State, viewer: Viewer) -> View:
        return view(self.rules, state)

    def sample(self, known: View, rng: Random) -> State:
        return open_position(self.rules, known)

    def draw(self, view: View) -> str:
        return diagram(view)
