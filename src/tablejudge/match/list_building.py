"""The list builder's answers: what a list can be built from, and a list as changed and checked."""

from collections.abc import Sequence
from functools import cached_property

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablejudge.core.caching import cached_on_rules
from tablejudge.core.events import Seat
from tablejudge.core.list_catalogue import ListCatalogue, Part
from tablejudge.core.list_editing import Change, changed, uncounted_near_misses
from tablejudge.core.lists import Entry, Report
from tablejudge.core.parts import Contents


class Offered(Struct, frozen=True):
    catalogue: ListCatalogue | None
    parts: Sequence[Part]
    choices: dict[str, Sequence[str]]


class CheckedList(Struct, frozen=True):
    """`written` is what to hand in: `text`, with the values of any own cards that the table's pack lacks."""

    text: str
    report: Report
    near_misses: list[Entry]
    written: str


class ListBuilding:
    """Lists are checked against `contents`. At a table, `own` has the player's library laid over it."""

    def __init__(self, contents: Contents, own: Contents | None, seat: Seat | None) -> None:
        self.contents, self.own, self.seat = contents, own, seat

    def offered(self) -> bytes:
        """An `Offered`, as JSON."""
        catalogue = _catalogue(self.contents, self.seat)
        if catalogue and self.own and (own := _catalogue(self.own, self.seat)):
            carried = [item for item in own.items if self._carried(item.name)]
            catalogue = replace(catalogue, items=catalogue.items + carried)
        return msgspec.json.encode(
            Offered(catalogue, self.contents.list_parts, dict(self.contents.choices()))
        )

    def statuses(self, names: Sequence[str]) -> list[str]:
        return [self.contents.status(name) or (self.own.status(name) if self.own else "") for name in names]

    def check(self, text: str, changes: Sequence[Change]) -> CheckedList:
        def check(text: str) -> Report:
            return self._written(text)[1]

        text, report = changed(text, changes, check, self.contents.list_parts)
        written = self._written(text)[0] if self.own else text
        return CheckedList(text, report, uncounted_near_misses(text, report, check), written)

    @cached_property
    def _at_table(self) -> set[str]:
        catalogue = _catalogue(self.contents, self.seat)
        return {item.name for item in catalogue.items} if catalogue else set()

    def _carried(self, name: str) -> str:
        """What a line must say to bring one of the player's own things to this table."""
        return self.own.line_details(name) if self.own and name not in self._at_table else ""

    def _written(self, text: str) -> tuple[str, Report]:
        """A list holds only the names of the player's own cards, so that correcting them corrects it too."""
        if self.own is None:
            return text, self.contents.check_list(text, self.seat)
        own = self.own.check_list(text, self.seat)
        carried = {
            entry.name: line for entry in own.entries if entry.known and (line := self._carried(entry.name))
        }
        notes = [
            f"This table plays its own {entry.name}. For yours, open a table on your card list."
            for entry in own.entries
            if entry.known
            and entry.name in self._at_table
            and self.own.line_details(entry.name) != self.contents.line_details(entry.name)
        ]
        if not carried:
            report = self.contents.check_list(text, self.seat)
            return text, replace(report, notes=report.notes + notes)
        lines = (
            f"{e.count} {e.name} | {carried.get(e.name, e.details)}".removesuffix(" | ") for e in own.entries
        )
        report = self.contents.check_list(written := "\n".join(lines), self.seat)
        entries = []
        for entry in report.entries:
            rows = tuple(row for line in entry.rows for row in own.entries[line].rows)
            entry = replace(entry, rows=rows)
            entries.append(replace(entry, known=True, details="") if entry.name in carried else entry)
        return written, replace(report, entries=entries, notes=own.notes + notes)


@cached_on_rules(4)
def _catalogue(contents: Contents, seat: Seat | None) -> ListCatalogue | None:
    return contents.catalogue(seat)
