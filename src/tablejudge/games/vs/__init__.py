"""The original Vs. System: a card game of priority, a chain, formations and stuns."""

from tablejudge.games.vs.game import Vs

__all__ = ["Vs"]
