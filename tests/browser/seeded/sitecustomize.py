"""On a test server's PYTHONPATH, this seeds its dice and its bots, since a host itself takes no seed."""

import random
import secrets  # noqa: F401  Imported first, so that tokens keep the system's source.
from itertools import count

_seeds = count()
_start = random.Random.__init__


class Seeded(random.Random):
    def __init__(self):
        super().__init__(next(_seeds))


random.Random.__init__ = lambda self, x=None: _start(self, 0 if x is None else x)
random.SystemRandom = Seeded
