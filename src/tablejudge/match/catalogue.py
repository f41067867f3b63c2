"""Finding games. They register in the entry-point group `tablejudge.games` and load on first use."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.game import AnyGame
from tablejudge.core.parts import WarmsUp


@cache
def _registered() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="tablejudge.games")}


def game_names() -> list[str]:
    return sorted(_registered())


def game_name(typed: str) -> str:
    name = typed.strip().lower()
    if name not in _registered():
        raise BadInput(f"there is no game called {quote(typed)}; choose {either(game_names())}")
    return name


def game_class(name: str) -> type[AnyGame]:
    found: type[AnyGame] = _registered()[game_name(name)].load()
    return found


def game_module(name: str) -> Path | None:
    """The file that a game's entry point names, if it has one. The game is not imported."""
    spec = find_spec(_registered()[game_name(name)].module)
    return Path(spec.origin) if spec and spec.origin else None


def game_files(name: str, folder: str) -> list[Path]:
    """The TOML files in a game's `data` or `rulebook` folder, in order."""
    module = game_module(name)
    return sorted((module.parent / folder).glob("*.toml")) if module else []


def warm_up_games() -> None:
    for name in game_names():
        if issubclass(game := game_class(name), WarmsUp):
            game.warm_up()
