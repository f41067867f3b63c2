"""The list builder's answers: what a list can be built from, and a list as changed and checked."""

from collections.abc import Sequence
from functools import partial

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
    """`details` are what a line must carry for each of the player's own items that the table's pack lacks."""

    catalogue: ListCatalogue | None
    parts: Sequence[Part]
    details: dict[str, str]
    choices: dict[str, Sequence[str]]


class CheckedList(Struct, frozen=True):
    """`fills` would give unknown entries their values from the player's own cards."""

    text: str
    report: Report
    near_misses: list[Entry]
    fills: list[Change]


class ListBuilding:
    """Lists are checked against `contents`. At a table, `own` has the player's library laid over it."""

    def __init__(self, contents: Contents, own: Contents | None, seat: Seat | None) -> None:
        self.contents, self.own, self.seat = contents, own, seat

    def offered(self) -> bytes:
        """An `Offered`, as JSON."""
        catalogue, details = _catalogue(self.contents, self.seat), {}
        if catalogue and self.own and (own := _catalogue(self.own, self.seat)):
            known = {item.name for item in catalogue.items}
            lines = ((i.name, self.own.line_details(i.name)) for i in own.items if i.name not in known)
            details = {name: line for name, line in lines if line}
            catalogue = replace(
                catalogue, items=catalogue.items + [i for i in own.items if i.name in details]
            )
        parts, choices = self.contents.list_parts, dict(self.contents.choices())
        return msgspec.json.encode(Offered(catalogue, parts, details, choices))

    def statuses(self, names: Sequence[str]) -> list[str]:
        return [self.contents.status(name) or (self.own.status(name) if self.own else "") for name in names]

    def check(self, text: str, changes: Sequence[Change]) -> CheckedList:
        check = partial(self.contents.check_list, seat=self.seat)
        text, report = changed(text, changes, check, self.contents.list_parts)
        return CheckedList(text, report, uncounted_near_misses(text, report, check), self._fills(report))

    def _fills(self, report: Report) -> list[Change]:
        fills = []
        for entry in report.entries:
            if self.own and not entry.known and not entry.details:
                found = self.own.check_list(f"1 {entry.name}", self.seat).entries
                if found and found[0].known and (details := self.own.line_details(found[0].name)):
                    fills.append(Change(entry.name, entry.part, rename=found[0].name, details=details))
        return fills


@cached_on_rules(4)
def _catalogue(contents: Contents, seat: Seat | None) -> ListCatalogue | None:
    return contents.catalogue(seat)
