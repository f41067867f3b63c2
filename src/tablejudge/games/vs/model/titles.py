"""Finding the pack's card that a deck line names."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import Catalogue, fold
from tablejudge.games.vs.model.pack import Pack, described, details_of, parts_of, tidy, title_of


class Titles:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._alike = lru_cache(maxsize=1_000)(self._titles_like)
        aliases = []
        for title, printed in pack.cards.items():
            name, identity, versions = parts_of(title, printed)
            for part in {name, identity, name + identity} - {""}:
                aliases += [(part, title), (part + "".join(versions), title)]
        self.catalogue = Catalogue(pack.cards.items(), aliases)

    def resembling(self, key: str) -> Sequence[str]:
        """The pack's cards that a written one could pass for, by name or by a letter of another alphabet."""
        title = title_of(key)
        name = fold(title.partition(",")[0])
        return [other for other in self._alike(name) if other != title]

    def _titles_like(self, name: str) -> Sequence[str]:
        if name.isascii() or not any(map(str.isascii, name)):
            return self.catalogue.titles(name)
        alike = re.compile("".join(letter if letter.isascii() else "." for letter in name))
        return [
            title for known in self._names if alike.fullmatch(known) for title in self.catalogue.titles(known)
        ]

    @cached_property
    def _names(self) -> list[str]:
        names = (parts_of(*card)[:2] for card in self.pack.cards.items())
        return sorted({fold(part) for both in names for part in (*both, "".join(both))} - {""})

    def key(self, name: str, details: Iterable[str] = ()) -> str:
        """The key of a deck line. Details fill in a pack's card only if it lacks stats."""
        title, details = self.catalogue.title(name), list(details)
        if title and not (details and self.pack.cards[title].missing()):
            return title
        if len(name) > 120:
            raise BadInput(f"the name {quote(name)} is longer than 120 characters")
        printed = described(details, self.pack.cards[title] if title else None)
        return f"{title or tidy(name)} | {details_of(printed)}".strip()
