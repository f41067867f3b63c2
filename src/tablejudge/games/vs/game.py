"""Vs. System as the Game protocol sees it."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from random import Random
from typing import get_args

from tablejudge.core.chance import Chance
from tablejudge.core.errors import BadInput
from tablejudge.core.events import Log, Seat, Viewer
from tablejudge.core.game import Option, Preview, Result, try_order
from tablejudge.core.parts import Imported
from tablejudge.core.steps import StepGame, with_steps
from tablejudge.games.vs.bot.tactics import VsTactics
from tablejudge.games.vs.interface import notation, offers
from tablejudge.games.vs.interface.contents import Stock, VsContents, faults, read_deck
from tablejudge.games.vs.interface.diagram import diagram
from tablejudge.games.vs.interface.mail import MAIL
from tablejudge.games.vs.interface.offers import Choice
from tablejudge.games.vs.interface.position import open_position
from tablejudge.games.vs.interface.screen import VsScreen
from tablejudge.games.vs.interface.secrets import change_secrets
from tablejudge.games.vs.interface.view import View, view
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.cues import Cue
from tablejudge.games.vs.model.orders import Order
from tablejudge.games.vs.model.pack import Pack
from tablejudge.games.vs.model.state import SEATS, State, attach, copy
from tablejudge.games.vs.rules import referee
from tablejudge.games.vs.rules.objections import may_object, reminder
from tablejudge.games.vs.rules.priority import STANDING_ORDERS
from tablejudge.games.vs.rules.setup import new_game
from tablejudge.games.vs.rules.step import Step, top
from tablejudge.games.vs.rules.written import is_written, owned
from tablejudge.games.vs.upgrades import UPGRADES

_READY = ("Rust Rats rush", "Skywatch curve", "Doom control", "Titans team attack")


class StoredState(with_steps(State, Step)):  # type: ignore[misc]
    before: "StoredState | None" = None


class Vs(StepGame[State, Order, View, State]):
    title = "Vs. System"
    blurb = "Recruit heroes and villains, form up, and fight it out on the chain. Bring your own cards."
    state_type, view_type, pack_type = StoredState, View, Pack
    upgrades = UPGRADES
    drawn_types = (Choice, Stock, Imported, *get_args(Cue))
    turn_rule = "VS-01"
    mail = MAIL
    screen = VsScreen()
    standing_orders = STANDING_ORDERS
    list_name = "deck"
    trials = tuple(
        {"lists": {"red": red, "blue": blue}} for red, blue in combinations_with_replacement(_READY, 2)
    )
    seats = SEATS

    def __init__(self, settings: object, pack: Pack) -> None:
        self.cards = Cards(pack)
        self.contents, self.tactics = VsContents(self.cards), VsTactics(self.play)
        self.known_decks = [read_deck(self.cards, text) for text in pack.decks.values()]
        for name, deck in zip(pack.decks, self.known_decks, strict=True):
            if problems := faults(self.cards, deck, deck.total()):
                raise BadInput(f"the pack's deck {name} is not legal: {problems[0].message}")

    def play(self, state: State, chance: Chance | None = None, log: Log | None = None) -> State:
        if not hasattr(state, "cards"):  # it came from a file
            attach(state, self.cards)
        if chance:
            state.chance, state.log = chance, log
        return state

    def start(self, lists: Mapping[Seat, str], chance: Chance, log: Log | None) -> State:
        state = new_game([[*read_deck(self.cards, lists[seat]).elements()] for seat in SEATS])
        self.run(state, self.play(state, chance, log))
        return state

    # Search calls these three at every step, so they go straight to the stack.

    def waiting(self, state: State) -> Sequence[Seat]:
        return state.steps[-1].asked(state) if state.steps else ()

    def options(self, state: State, seat: Seat) -> Sequence[Order]:
        step: Step = state.steps[-1]
        return step.options(state if hasattr(state, "cards") else self.play(state), seat)

    def apply(self, state: State, seat: Seat, order: Order, chance: Chance, log: Log | None = None) -> None:
        (state if hasattr(state, "cards") else self.play(state)).chance, state.log = chance, log
        referee.take(state, seat, order)

    def result(self, state: State) -> Result | None:
        return state.result

    def copy(self, state: State) -> State:
        return attach(copy(state if hasattr(state, "cards") else self.play(state)), self.cards)

    def spell(self, state: State, order: Order) -> str:
        return notation.spell(self.play(state), order)

    def parse(self, state: State, seat: Seat, text: str) -> Sequence[Order]:
        return notation.read(
            self.play(state),
            SEATS.index(seat),
            text,
            lambda now, step: try_order(self, now, seat, step),
        )

    def check(self, state: State, seat: Seat, order: Order) -> None:
        referee.check(self.play(state), seat, order)

    def prompt(self, state: State, seat: Seat) -> str:
        return reminder(state, SEATS.index(seat)) + super().prompt(state, seat)

    def offer(self, state: State, seat: Seat) -> list[Option]:
        return offers.offer(self.play(state), SEATS.index(seat))

    def preview(self, state: State, seat: Seat, order: Order) -> Preview:
        return offers.preview(self.play(state), order)

    def standing_answer(
        self, state: State, seat: Seat, standing: frozenset[str]
    ) -> tuple[Order | None, frozenset[str]]:
        if may_object(state, SEATS.index(seat)):
            return None, standing
        order = top(state).standing_answer(self.play(state), seat, standing)
        return order, standing if order else top(state).standing_left(state, standing)

    def sample_orders(self, state: State, seat: Seat) -> list[str]:
        orders = super().sample_orders(state, seat)
        return [*orders, "object"] if may_object(state, SEATS.index(seat)) else orders

    def view(self, state: State, viewer: Viewer) -> View:
        return view(self.play(state), viewer)

    def knowledge(self, state: State, seat: Seat) -> View:
        return view(self.play(state), Viewer((seat,)), for_bot=True)

    def sample(self, known: View, rng: Random) -> State:
        return open_position(self.cards, self.known_decks, known, rng)

    def change_secrets(self, state: State, seat: Seat, rng: Random) -> None:
        change_secrets(self.play(state), SEATS.index(seat), rng)

    def written_cards(self, state: State) -> list[str]:
        return sorted({key for side in (0, 1) for key in owned(state, side) if is_written(key)})

    def draw(self, view: View) -> str:
        return diagram(view)
