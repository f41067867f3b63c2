"""What a match is played with: a game, its options and its own copy of the pack."""

from collections.abc import Iterable, Mapping
from functools import cache
from operator import itemgetter
from pathlib import Path
from threading import Lock
from typing import Any

import msgspec
from cachetools import LRUCache, cached

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.game import AnyGame
from tablejudge.core.packs import differences, overlay, respelled, strings_in
from tablejudge.core.text import convert, toml
from tablejudge.core.upgrades import require_known_fields
from tablejudge.match.catalogue import game_class, game_files, game_name
from tablejudge.match.disk.files import FilePath, read_text
from tablejudge.match.disk.pack_files import PackFile, with_line
from tablejudge.match.upgrading import upgraded, upgraded_pack, upgrades_since

CACHED_PACK_BYTES = 12_000_000
CACHED_RULES = 64
_CARD_LISTS = (".sql", ".csv", ".tsv")


class Setup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    options: dict[str, Any]
    pack: msgspec.Raw
    """JSON, left unparsed because it is large and many matches share it."""
    custom: tuple[str, ...] = ()
    """How the pack differs from the bundled one."""
    version: int = 1
    """The game's version that the options and the pack are for."""

    def rules(self) -> AnyGame:
        return _rules(self.game, self.version, msgspec.json.encode(self.options), bytes(self.pack))[0]

    def current(self) -> "Setup":
        """As today's version of the game would have it."""
        if not (upgrades := upgrades_since(self.game, self.version)):
            return self
        options = upgraded(self.game, self.version, "options", self.options)
        pack = msgspec.json.encode(upgraded_pack(upgrades, msgspec.json.decode(self.pack)))
        return Setup(self.game, options, msgspec.Raw(pack), self.custom, self.version + len(upgrades))

    def trimmed(self, data: object) -> "Setup":
        """Without the parts of a large pack that this state or view can never need."""
        if not (self.custom and (needed := self.rules().contents.needed(strings_in(data)))):
            return self
        if upgrades_since(self.game, self.version):  # earlier steps are upgraded with the pack of their day
            return self
        pack = msgspec.json.decode(self.pack)
        for table, keys in needed.items():
            pack[table] = {key: entry for key, entry in pack[table].items() if key in keys}
        return msgspec.structs.replace(self, pack=msgspec.Raw(msgspec.json.encode(pack)))


@cached(LRUCache(CACHED_PACK_BYTES, itemgetter(1)), lock=Lock())
def _rules(name: str, version: int, options: bytes, pack: bytes) -> tuple[AnyGame, int]:
    """With the size by which the cache counts it."""
    kind = game_class(name)
    setup = Setup(name, msgspec.json.decode(options), msgspec.Raw(pack), (), version).current()
    settings, data = convert(setup.options, kind.settings_type, "options"), msgspec.json.decode(setup.pack)
    try:
        contents = convert(data, kind.pack_type, "pack")
    except BadInput as error:
        raise _named(error, data, kind.pack_type) from None
    require_known_fields(setup.options, settings, "options")
    require_known_fields(data, contents, "pack")
    return kind(settings, contents), max(len(pack), CACHED_PACK_BYTES // CACHED_RULES)


def _named(error: BadInput, data: Any, shape: Any) -> BadInput:
    """A schema error says `fighters[...]` for an entry of a table. Find the entry, and name it."""
    for field in msgspec.structs.fields(shape) if "[...]" in error.path else ():
        table = data.get(field.encode_name) if error.path.startswith(f"{field.encode_name}[") else None
        for key, entry in table.items() if isinstance(table, dict) else ():
            try:
                msgspec.convert({key: entry}, field.type)
            except msgspec.ValidationError:
                return BadInput(error.message, error.path.replace("[...]", f".{key}", 1))
    return error


@cache
def _bundled(name: str) -> msgspec.Raw:
    pack: dict[str, Any] = {}
    for path in game_files(name, "data"):
        pack = overlay(pack, toml(path.read_text("utf-8"), path.name))
    pack.pop("game", None)
    return msgspec.Raw(msgspec.json.encode(pack))


def make_setup(
    game: str, options: Mapping[str, Any], overlays: Iterable[dict[str, Any]] = (), base: Setup | None = None
) -> Setup:
    """Check a game's options and packs. Options may be typed as text, as on a command line.

    The packs are laid over that of `base`, such as a host's own, or else over the bundled one.
    """
    name = game_name(game)
    shape, options = game_class(name).settings_type, upgraded(name, 1, "options", dict(options))
    known = {field.encode_name: field.type for field in msgspec.structs.fields(shape)}
    for key, value in options.items():
        if key not in known:
            raise BadInput(f"{name} has no option {quote(key)}; it has {either(known, 'and')}")
        info = msgspec.inspect.type_info(known[key])
        choices = [str(choice) for choice in getattr(getattr(info, "type", info), "values", ())]
        if choices and str(value) not in choices:
            raise BadInput(f"the option {key} is {either(choices)}, not {quote(str(value))}")
    settings = convert(dict(options), shape, "options", strict=False)

    raw, custom = (base.pack, base.custom) if base else (_bundled(name), ())
    if overlays := list(overlays):
        pack = beneath = msgspec.json.decode(raw)
        for over in overlays:
            values = {key: value for key, value in over.items() if key != "version"}
            values = upgraded_pack(upgrades_since(name, over.get("version", 1)), values, pack)
            pack = overlay(pack, respelled(values, msgspec.inspect.type_info(game_class(name).pack_type)))
        raw, custom = msgspec.Raw(msgspec.json.encode(pack)), (*custom, *differences(beneath, pack))
    setup = Setup(name, msgspec.to_builtins(settings), raw, custom, game_class(name).version())
    try:
        setup.rules()
    except BadInput as error:
        raise with_line(error, overlays) from None
    return setup


def pack_overlays(files: Mapping[str, str]) -> dict[str, list[dict[str, Any]]]:
    """Pack files (name and text), sorted by the game that each says it is for."""
    found: dict[str, list[dict[str, Any]]] = {}
    for name, text in sorted(files.items()):
        data = PackFile((key.lower(), value) for key, value in _pack_toml(name, text).items())
        data.name, data.text = name, text
        game = data.pop("game", None)
        if not isinstance(game, str):
            raise BadInput(f'{name} does not say which game it is for; begin it with game = "NAME"')
        found.setdefault(game_name(game), []).append(data)
    return found


def _pack_toml(name: str, text: str) -> dict[str, Any]:
    try:
        return toml(text, name)
    except BadInput:
        if not name.lower().endswith(_CARD_LISTS):
            raise
    raise BadInput(
        f'{name} is a card list, not a pack; import it first, in the library or with "tablejudge import"'
    )


def read_pack(path: FilePath) -> dict[str, list[dict[str, Any]]]:
    """A pack on disk: one TOML file, or a folder of them."""
    root = Path(path)
    paths = [p for p in root.rglob("*") if p.suffix.lower() == ".toml"] if root.is_dir() else [root]
    if not paths:
        raise BadInput(f"{path} holds no .toml files")
    return pack_overlays({str(p): read_text(p) for p in paths})


def overlays_for(game: str, packs: Mapping[str, list[dict[str, Any]]]) -> list[dict[str, Any]]:
    """One game's part of a pack that was given for that game."""
    if packs and game_name(game) not in packs:
        raise BadInput(f"the pack is for {either(packs, 'and')}, not {game_name(game)}")
    return packs.get(game_name(game), [])


def overlays_at(game: str, path: FilePath | None) -> list[dict[str, Any]]:
    return overlays_for(game, read_pack(path)) if path else []
