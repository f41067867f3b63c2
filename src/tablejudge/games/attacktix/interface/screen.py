"""What the table and the figure form ask of the server."""

from collections.abc import Iterable
from typing import Any

from tablejudge.core.events import Seat
from tablejudge.core.parts import Screen
from tablejudge.games.attacktix.interface.figure_form import FormChoices
from tablejudge.games.attacktix.interface.view import View


class AttacktixScreen(Screen):
    makes = "figure"

    def answer_tool(self, request: dict[str, Any]) -> FormChoices:
        return FormChoices()

    def shown(self, view: View) -> Iterable[tuple[Seat, str]]:
        return ((figure.owner, figure.name) for figure in view.figures.values())
