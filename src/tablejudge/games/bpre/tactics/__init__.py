"""What the bots know of tactics. Everything is valued in Capability Points."""

from tablejudge.games.bpre.tactics.choosing import candidates
from tablejudge.games.bpre.tactics.outlook import evaluate

__all__ = ["candidates", "evaluate"]
