"""Squads as text."""

from msgspec.structs import replace

from tablejudge.core.errors import either, quote
from tablejudge.core.list_reader import Headings, read_list
from tablejudge.core.lists import Entry, Line, Meter, Problem, Report
from tablejudge.games.attacktix.model.pack import Rules
from tablejudge.games.attacktix.rules.squads import (
    FLAG_LEAST,
    QUICK_SQUAD,
    limit_problems,
    points_of,
    size_problems,
)

_HEADINGS = Headings(
    parts={"backups": "backups.*|backup(squad|team)?|reserves?|reinforcements|bench"},
    groups="warriors?|leaders?|captains?|troopers?|specialists?|megas?",
    priced=True,
)


def _is_backup(line: Line) -> bool:
    return line.part == "backups"


def _split(rules: Rules, lines: list[Line]) -> tuple[list[str], list[str]]:
    """The squad and its backups, which only a Master Battle uses."""
    squad: list[str] = []
    backups: list[str] = []
    for line in lines:
        if line.name in rules.kinds:
            (backups if _is_backup(line) else squad).extend([line.name] * line.count)
    return squad, backups if rules.mode == "master" else []


def read_squad(rules: Rules, text: str) -> tuple[list[str], list[str]]:
    return _split(rules, read_list(text, rules.catalogue, _HEADINGS)[0])


def _entry(rules: Rules, line: Line) -> Entry:
    entry = rules.catalogue.entry(line)
    if not entry.known:
        return entry
    return replace(entry, note="backup" if _is_backup(line) else "", cost=rules.kinds[line.name].points)


def _meters(rules: Rules, squad: list[str], backups: list[str]) -> list[Meter]:
    if rules.mode == "quick":
        return [Meter("Figures", len(squad), QUICK_SQUAD, is_met=len(squad) == QUICK_SQUAD)]
    total, points, spare = rules.settings.points, points_of(rules, squad), points_of(rules, backups)
    meters = [Meter("Squad", points, total, "points", points == total)]
    if rules.mode == "master":
        meters.append(Meter("Backups", spare, total // 2, "points", spare <= total // 2))
    return meters


def no_such_figure(name: str, hint: str) -> str:
    return f"there is no figure {quote(name)}" + (f"; {hint}" if hint else "")


def check(rules: Rules, text: str) -> Report:
    lines, notes = read_list(text, rules.catalogue, _HEADINGS)
    entries = [_entry(rules, line) for line in lines]
    squad, backups = _split(rules, lines)
    problems = [Problem("ATX-01", no_such_figure(e.name, e.note)) for e in entries if not e.known]
    problems += [*limit_problems(rules, squad + backups), *size_problems(rules, squad, backups)]
    summary = f"{len(squad)} figures, {points_of(rules, squad)} points"
    if rules.mode == "master":
        summary += f"; {points_of(rules, backups)} of {rules.settings.points // 2} points in backups"
    elif any(map(_is_backup, lines)):
        summary += "; backups stay at home in this mode"
    if rules.flag and len(squad) > FLAG_LEAST:  # ATX-136
        summary += f"; {either(squad[:FLAG_LEAST], 'and')} start"
    count, parts = sum(line.count for line in lines), () if rules.mode == "master" else ("",)
    return Report(count, entries, problems, summary, notes, _meters(rules, squad, backups), parts)
