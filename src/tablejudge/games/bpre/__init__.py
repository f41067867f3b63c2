"""Black Powder Red Earth 28mm: a miniatures skirmish on an open table, with exact sight and reactions."""

from tablejudge.games.bpre.game import Bpre

__all__ = ["Bpre"]
