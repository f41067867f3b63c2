"""Objecting to what the opponent did by hand (VS-H12)."""

from msgspec.structs import replace

from tablejudge.core.errors import either
from tablejudge.core.events import Seat
from tablejudge.games.vs.language.meaning import OPPONENT, May, Power
from tablejudge.games.vs.model.orders import YES, Order
from tablejudge.games.vs.model.pack import title_of
from tablejudge.games.vs.model.state import NAMES, State, copy, regroup
from tablejudge.games.vs.rules import written
from tablejudge.games.vs.rules.step import Why, _Question


class Allow(_Question, frozen=True):
    """Asked before a cost is paid, since an objection could not take back what a cost uncovers."""

    rules = ("VS-H12",)
    asking = "allow"

    def prompt(self, state: State, seat: Seat) -> str:
        return "A cost is about to be paid, so answer now. Does it stand?"

    def options(self, state: State, seat: Seat) -> list[Order]:
        return [YES]

    def why_not(self, state: State, order: Order) -> Why:
        return "VS-H12", 'first answer "yes" to what was done by hand, or "object"'


def reminder(state: State, side: int) -> str:
    """What goes before the prompt of a player who may object."""
    if not (state.by_hand and may_object(state, side)):
        return ""
    actions, other = state.by_hand.actions, NAMES[side ^ 1]
    done = either([f'"{text}"' for text in actions[:3]], "and")
    more = f" and {len(actions) - 3} more" if len(actions) > 3 else ""
    whose = f' (where "you" is {other})' if "you" in done.lower() else ""
    return f"By hand, {other} did {done}{more}{whose}. You may object. "


def snapshot(state: State) -> State:
    """Without the decks, which are most of a state, and which hold whatever cards are nowhere else."""
    before = copy(replace(state, written=(), watch=None, by_hand=None, before=None))
    for player in before.players:
        player.deck = []
    return before


def may_object(state: State, side: int) -> bool:
    return state.by_hand is not None and state.by_hand.side != side


def take_back(state: State) -> None:
    """Go back to before the first of the actions. No id is used twice, and no card is unwritten."""
    before, done = state.before, state.by_hand
    assert before
    assert done
    for side, player in enumerate(before.players):
        now, then = written.owned(state, side), written.owned(before, side)
        player.deck = [*(now - then).elements()]
        for key in (then - now).elements():  # a copy that has been shown since, and so missed its stats
            player.deck.remove(next(other for other in player.deck if title_of(other) == title_of(key)))
    before.written, before.next_id = state.written, state.next_id
    for name in State.__struct_fields__:
        setattr(state, name, getattr(before, name))
    state.texts, state.menus = None, [None, None]
    regroup(state)
    overrule(state, done.side)
    state.chance.peek()
    if state.log:
        what = f"{NAMES[done.side]}'s action by hand: {done.actions[0]}"
        state.log.say(f"{NAMES[done.side ^ 1]} objects, so play goes back to before {what}", "VS-H12")


def overrule(state: State, side: int) -> None:
    red, blue = state.overruled
    state.overruled = (red, blue + 1) if side else (red + 1, blue)


def with_consent(power: Power) -> Power:
    return Power(power.text, effect=(May(power.effect, by=OPPONENT, name="consent"),))
