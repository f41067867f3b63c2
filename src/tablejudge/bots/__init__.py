"""Computer players. They know the Game protocol and no game, and only what their seat knows."""

from tablejudge.bots.players import BOTS, Sight, choose, sight, think

__all__ = ["BOTS", "Sight", "choose", "sight", "think"]
