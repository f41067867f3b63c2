"""Tempest's Imperial Battlechess: cards move and fire eight fighters a side, and one of them is invisible."""

from tablejudge.games.battlechess.game import Battlechess

__all__ = ["Battlechess"]
