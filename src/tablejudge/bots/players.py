"""The bots, and the only way in which they are shown a match."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeAlias

import msgspec

from tablejudge.bots.search import search
from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.events import Seat
from tablejudge.core.game import AnyGame
from tablejudge.match.list_choice import Stage, rules_of
from tablejudge.match.lookahead import candidates
from tablejudge.match.match import Match
from tablejudge.match.setup import Setup

Bot: TypeAlias = Callable[[AnyGame, Any, Seat, Random], str]
"""From the rules, a seat's knowledge and the bot's own random stream, to an order."""


def random_bot(game: AnyGame, known: Any, seat: Seat, rng: Random) -> str:
    world = game.sample(known, rng)
    options = game.options(world, seat) or candidates(game, world, seat, rng)  # which says why there are none
    return game.spell(world, game.tactics.consent(world, seat) or rng.choice(options))


def greedy_bot(game: AnyGame, known: Any, seat: Seat, rng: Random) -> str:
    world = game.sample(known, rng)
    return game.spell(world, candidates(game, world, seat, rng)[0])


BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": partial(search, seconds=1)}
LEVELS = {"random": "Easy", "greedy": "Normal", "search": "Hard"}
"""What players call them."""


def bot_named(name: str) -> Bot:
    if name not in BOTS:
        raise BadInput(f"there is no bot called {quote(name)}; choose {either(BOTS)}")
    return BOTS[name]


def choose(match: Match, seat: Seat, bot: str = "greedy", rng: Random | None = None) -> str:
    """The order that a bot would give for a waiting seat."""
    return bot_named(bot)(match.stage, match.stage.knowledge(match.state, seat), seat, rng or Random())


class BotInput(msgspec.Struct, frozen=True):
    """All that a bot in another process is sent."""

    setup: Setup
    stage: Stage
    seat: Seat
    knowledge: msgspec.Raw


def bot_input(match: Match, seat: Seat) -> bytes:
    known = msgspec.Raw(msgspec.json.encode(match.stage.knowledge(match.state, seat)))
    return msgspec.json.encode(BotInput(match.setup, match.history.stages[-1], seat, known))


def choose_from(bot: str, encoded: bytes) -> str:
    """`choose`, from a `bot_input`."""
    given = msgspec.json.decode(encoded, type=BotInput)
    game = rules_of(given.stage, given.setup.rules())
    return bot_named(bot)(
        game, msgspec.json.decode(given.knowledge, type=game.view_type), given.seat, Random()
    )
