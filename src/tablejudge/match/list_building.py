"""The list builder's answers: what a list can be built from, and a list as changed and checked."""

from collections.abc import Sequence
from functools import cached_property

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.caching import cached_on_rules
from tablejudge.core.errors import either, quote
from tablejudge.core.events import Seat
from tablejudge.core.list_catalogue import ListCatalogue, Part
from tablejudge.core.list_editing import Change, changed, uncounted_near_misses
from tablejudge.core.lists import Entry, Report
from tablejudge.core.parts import Contents
from tablejudge.core.rows import shortened


class Offered(Struct, frozen=True):
    catalogue: ListCatalogue | None
    parts: Sequence[Part]
    choices: dict[str, Sequence[str]]


class CheckedList(Struct, frozen=True):
    """`written` is what to hand in: `text`, with the values of any own cards that are not the table's."""

    text: str
    report: Report
    near_misses: list[Entry]
    written: str


OWN_VERSION = ", own version"
"""Ends the title under which a player's card is played where the table has another of its title."""


class ListBuilding:
    """Lists are checked against `contents`. At a table, `own` is the player's library laid over `hosts`."""

    def __init__(
        self, contents: Contents, own: Contents | None, seat: Seat | None, hosts: Contents | None = None
    ) -> None:
        self.contents, self.own, self.seat, self.hosts = contents, own, seat, hosts or contents

    def offered(self) -> bytes:
        """An `Offered`, as JSON."""
        catalogue = _catalogue(self.contents, self.seat)
        if catalogue and self.own and (own := _catalogue(self.own, self.seat)):
            carried = {item.name: item for item in own.items if self._carried(item.name)}
            items = [carried.pop(item.name, item) for item in catalogue.items]
            catalogue = replace(catalogue, items=[*items, *carried.values()])
        return msgspec.json.encode(
            Offered(catalogue, self.contents.list_parts, dict(self.contents.choices()))
        )

    def statuses(self, names: Sequence[str]) -> list[str]:
        own = self.own
        return [(own if own and self._carried(name) else self.contents).status(name) for name in names]

    def check(self, text: str, changes: Sequence[Change]) -> CheckedList:
        def check(text: str) -> Report:
            return self._written(text)[1]

        text, report = changed(text, changes, check, self.contents.list_parts)
        written = self._written(text)[0] if self.own else text
        return CheckedList(text, report, uncounted_near_misses(text, report, check), written)

    @cached_property
    def _names(self) -> dict[Contents | None, set[str]]:
        catalogues = {c: _catalogue(c, self.seat) for c in (self.contents, self.own, self.hosts) if c}
        return {c: {item.name for item in found.items} if found else set() for c, found in catalogues.items()}

    def _details(self, contents: Contents | None, name: str) -> str:
        return contents.line_details(name) if contents and name in self._names[contents] else ""

    def _carried(self, name: str) -> str:
        """What a line must say to bring one of the player's own things to this table."""
        own = self._details(self.own, name)
        return "" if own in (self._details(self.contents, name), self._details(self.hosts, name)) else own

    def _written(self, text: str) -> tuple[str, Report]:
        """A list holds only the names of the player's own cards, so that correcting them corrects it too."""
        if self.own is None or text in self.contents.ready_lists(self.seat or "").values():
            return text, self.contents.check_list(text, self.seat)
        own = self.own.check_list(text, self.seat)
        carried = {
            entry.name: line for entry in own.entries if entry.known and (line := self._carried(entry.name))
        }
        if not carried:
            return text, self.contents.check_list(text, self.seat)
        renamed = {name: name + OWN_VERSION for name in carried if name in self._names[self.contents]}
        lines = (
            f"{e.count} {renamed.get(e.name, e.name)} | {carried.get(e.name, e.details)}".removesuffix(" | ")
            for e in own.entries
        )
        report = self.contents.check_list(written := "\n".join(lines), self.seat)
        entries = []
        for entry in report.entries:
            name = own.entries[entry.rows[0]].name
            entry = replace(entry, rows=tuple(row for line in entry.rows for row in own.entries[line].rows))
            entries.append(replace(entry, name=name, known=True, details="") if name in carried else entry)
        notes = own.notes
        if renamed:
            which = either(shortened([quote(name, 120) for name in renamed]), "and")
            notes = [*notes, f'This table has another {which}, so yours is played as an "own version".']
        return written, replace(report, entries=entries, notes=notes)


@cached_on_rules(4)
def _catalogue(contents: Contents, seat: Seat | None) -> ListCatalogue | None:
    return contents.catalogue(seat)
