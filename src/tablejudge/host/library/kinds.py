"""The kinds of thing that a library holds, and what a game makes of each. It runs in a worker process."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from tablejudge.core.drafts import Finding, Reading
from tablejudge.core.errors import BadInput
from tablejudge.core.lists import MAX_LIST, fold
from tablejudge.core.text import convert, from_json
from tablejudge.match.catalogue import game_class
from tablejudge.match.setup import Setup, make_setup

Kind: TypeAlias = Literal["list", "cards", "made", "pack"]
"""A deck, squad or force; a card list; what the game's own editor makes; or a pack file."""
MakeSetup: TypeAlias = Callable[[str, Mapping[str, Any], Mapping[str, str]], Setup]
"""From a game, its options and pack files, over the host's own packs."""

LONGEST: dict[Kind, int] = {"list": MAX_LIST, "cards": 4_000_000, "made": 50_000, "pack": 4_000_000}
CHANGES_SHOWN = 200


class Read(Struct, frozen=True):
    reading: Reading
    pack: str = ""
    """As the text of a pack file, unless it is a list or such a file already."""


def kinds_of(game: str) -> dict[Kind, str]:
    """Those that a game has, each with the game's word for it."""
    rules = make_setup(game, {}).rules()
    cards = "card list" if rules.contents.imports_cards() else ""
    words: dict[Kind, str] = {
        "list": rules.list_name,
        "cards": cards,
        "made": rules.screen.makes,
        "pack": "pack",
    }
    return {kind: word for kind, word in words.items() if word}


def read(make: MakeSetup, game: str, kind: Kind, name: str, text: str) -> Read:
    """What is typed or drawn is kept with its faults. A card list that cannot be read is refused."""
    if kind == "cards":
        imported = make(game, {}, {}).rules().contents.import_cards(text)
        warnings = list(map(Finding, imported.notes))
        return Read(Reading(imported.summary, warnings=warnings, preview=imported.entries), imported.pack)
    if kind == "made":
        what = f"the {game_class(game).screen.makes}"
        draft = convert(from_json(text, what), dict[str, Any], what)
        return Read(*make(game, {}, {}).rules().contents.read_draft(name, draft))
    try:
        own = set(make(game, {}, {}).custom)
        changes = [line for line in make(game, {}, {name: text}).custom if line not in own]
    except BadInput as error:
        return Read(Reading(problems=[Finding(str(error))]))
    summary = f"{len(changes):,} {'change' if len(changes) == 1 else 'changes'}"
    return Read(Reading(summary, preview=changes[:CHANGES_SHOWN]))


def names_in(setup: Setup, text: str) -> set[str]:
    return {fold(entry.name) for entry in setup.rules().contents.check_list(text).entries if entry.known}


def check_lists(setup: Setup, texts: Mapping[str, str]) -> dict[str, Reading]:
    contents, readings = setup.rules().contents, {}
    for id, text in texts.items():
        try:
            report = contents.check_list(text)
            readings[id] = Reading(report.summary, [Finding(p.message) for p in report.problems[:1]])
        except BadInput as error:
            readings[id] = Reading(problems=[Finding(str(error))])
    return readings
