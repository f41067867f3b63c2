"""What the table and the map editor ask of the server."""

from typing import Any

from tablejudge.core.errors import BadInput
from tablejudge.core.parts import Screen
from tablejudge.core.text import convert
from tablejudge.games.bpre.interface import map_editor
from tablejudge.games.bpre.model.orders import Order

SCREEN_TYPES = (Order, map_editor.Defaults)


class BpreScreen(Screen):
    makes = "map"

    def spell_draft(self, draft: dict[str, Any]) -> str:
        """A draft has an `Order`'s fields. A move's points are only where to go, so the path is found."""
        order = convert(draft, Order, "the draft")
        if order.then and order.then.then:
            raise BadInput('the draft: "then" takes one action')
        return str(order).replace("move", "go", 1) if order.verb == "move" else str(order)

    def answer_tool(self, request: dict[str, Any]) -> object:
        return map_editor.answer(request)
