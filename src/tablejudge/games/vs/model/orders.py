"""An order, as the rules take it."""

from typing import Literal, TypeAlias

from msgspec import Struct

Ref: TypeAlias = int | str
"""An object or effect by its id, or a card outside play by its key. Only what is in play has an id."""
Verb: TypeAlias = Literal[
    "first", "second", "keep", "mulligan", "pass", "choose", "yes", "done", "trigger",
    "resource", "recruit", "move", "attack", "play", "flip", "use", "power-up", "reinforce", "evade",
    "do", "define", "accept", "refuse", "object",
]  # fmt: skip


class Order(Struct, frozen=True, gc=False):
    """The verb applies to `ref`. `number` is a power, a column, or `BOOST` and `OTHER_COST` added up.

    `word` is a row, a text, or whose zone a card is in, as in "red pile", where that is in doubt.
    """

    verb: Verb
    ref: Ref = 0
    number: int = 0
    word: str = ""


BOOST, OTHER_COST = 1, 2
PASS, DONE, YES, OBJECT = Order("pass"), Order("done"), Order("yes"), Order("object")
ACCEPT, REFUSE = Order("accept"), Order("refuse")
STEP_OF = {"resource": "resource", "recruit": "recruit", "move": "formation", "attack": "attack"}
"""The verbs that belong to one step of a player's own turn (CR-16)."""
