"""Attacktix: figures that shoot, strike and really topple."""

from tablejudge.games.attacktix.game import Attacktix

__all__ = ["Attacktix"]
