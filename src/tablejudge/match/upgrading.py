"""Running a game's upgrades. What is stored is never rewritten: it is upgraded each time it is read."""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any, Literal

from tablejudge.core.errors import BadInput
from tablejudge.core.upgrades import Data, Upgrade, without_fallbacks
from tablejudge.match.catalogue import game_class


def upgrades_since(game: str, version: int) -> Sequence[Upgrade]:
    kind = game_class(game)
    if type(version) is not int or version < 1:
        raise BadInput("a version is a whole number, from 1 up")
    if version > kind.version():
        raise BadInput(
            f"it is for version {version} of {kind.title}, and this Tablejudge reads up to {kind.version()}; "
            "upgrade Tablejudge to open it"
        )
    return kind.upgrades[version - 1 :]


def upgraded(
    game: str, version: int, part: Literal["options", "view", "position", "cue", "order"], data: Any
) -> Any:
    return _run(upgrades_since(game, version), part, data)


def upgraded_pack(upgrades: Sequence[Upgrade], pack: Data, beneath: Data | None = None) -> Data:
    """A whole pack, or one that is to be laid over `beneath`."""
    result = _run(upgrades, "pack", pack)
    return pack if result is pack else dict(without_fallbacks(result, beneath))


def _run(upgrades: Sequence[Upgrade], part: str, data: Any) -> Any:
    for upgrade in upgrades:
        if (function := getattr(upgrade, part) or upgrade.view) is not Upgrade().view:
            with suppress(LookupError, TypeError, AttributeError):  # the check of its shape names the fault
                data = function(deepcopy(data))
    return data
