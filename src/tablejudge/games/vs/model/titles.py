"""Finding the pack's card that a deck line names."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.lists import Catalogue, fold
from tablejudge.games.vs.model.pack import (
    DIAMOND,
    Pack,
    Printed,
    described,
    details_of,
    parts_of,
    tidy,
    title_of,
)


class _Catalogue(Catalogue[Printed]):
    """A line may leave out the name or the identity, and any versions. It may also say more than the pack."""

    def __init__(self, pack: Pack) -> None:
        self.parts = {title: parts_of(title, printed) for title, printed in pack.cards.items()}
        self.namesakes: dict[str, list[str]] = {}
        aliases = []
        for title, (name, identity, versions) in self.parts.items():
            self.namesakes.setdefault(fold(name), []).append(title)
            names = (name, identity, name + identity, identity + name) if identity else (name,)
            endings = {"", "".join(versions), *versions}
            aliases += [(begins + ending, title) for begins in names for ending in endings]
        super().__init__(pack.cards.items(), aliases)

    def titles(self, name: str) -> Sequence[str]:
        if found := super().titles(name):
            return found
        names, *versions = tidy(name).split(",")
        first, _, second = names.partition(DIAMOND)
        if second:  # an identity that the pack does not give
            found = [*super().titles(first + "".join(versions)), *super().titles(second + "".join(versions))]
            return [title for title in dict.fromkeys(found) if not self.parts[title].identity]
        if versions[1:]:  # "Ready, Set, Go", of which a database has kept "Ready, Set"
            return [title for title in super().titles(names + versions[0]) if "," in self.parts[title].name]
        return ()


class Titles:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.catalogue = _Catalogue(pack)
        self._alike = lru_cache(maxsize=1_000)(self._titles_like)

    def other_versions(self, title: str) -> list[str]:
        """The cards that a full title could also be short for."""
        name, _, versions = self.catalogue.parts[title]
        return [
            other
            for other in self.catalogue.namesakes[fold(name)]
            if {*map(fold, self.catalogue.parts[other].versions)} > {*map(fold, versions)}
        ]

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
        names = (parts[:2] for parts in self.catalogue.parts.values())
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
