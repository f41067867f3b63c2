"""What is true on the table now. Nothing here changes the state."""

from tablejudge.games.vs.rules.board import amounts, conditions

__all__ = ["amounts", "conditions"]
