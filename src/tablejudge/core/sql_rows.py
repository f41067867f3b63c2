"""The rows that an SQL file would insert, read as data. No statement is ever run.

Only lists of plain values are wanted, so a pattern does instead of an SQL library: sqlglot takes a second
over a real card database, and half of that only to split it into tokens.
"""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from tablejudge.core.errors import BadInput, quote
from tablejudge.core.rows import MAX_LINES, Sheet

MAX_TOKENS = 1_500_000

_INSERT = re.compile(
    r"(?im)(?:^|[;\r])[ \t\ufeff]{0,80}insert\s+(?:\w+\s+){0,2}into\s+[^\s(]{1,200}\s*(?:\(|values)"
)
_TOKEN = re.compile(
    r"""(?:\s+|(?:--|\#).*|/\*(?s:.*?)\*/)*+
    (?: (?P<quoted>'(?:[^'\\]++|''|\\(?s:.))*+' | "(?:[^"\\]++|""|\\(?s:.))*+" | `[^`]*+`)
      | (?P<word>-?[\w.]+) | (?P<open>['"`]|/\*) | (?P<mark>\S) | $ )""",
    re.VERBOSE,
)
_ESCAPES = {"n": "\n", "r": "\n", "t": " "}
_NO_COLUMN = {"primary", "key", "unique", "index", "constraint", "foreign", "check", "fulltext"}
_ROUTINE = {"use", "set", "begin", "start", "commit", "pragma", "lock", "unlock"}


class _Token(NamedTuple):
    text: str
    """As it is written, with any quotation marks."""
    line: int


def is_sql(text: str) -> bool:
    return bool(_INSERT.search(text))


def sql_sheets(text: str, what: str, notes: list[str]) -> list[Sheet]:
    """A sheet for each table and list of columns, as if a workbook held them."""
    created: dict[str, list[str]] = {}
    tables: dict[tuple[str, ...], list[list[str]]] = {}
    for statement in _statements(text, what):
        words = [token.text.lower() for token in statement]
        if words[:2] == ["create", "table"] and "(" in words:
            start = words.index("(")
            firsts = [cell[0].text for cell in next(_groups(statement[start:], what)) if cell]
            columns = [_unquoted(word) for word in firsts if word.lower() not in _NO_COLUMN]
            created[_unquoted(statement[start - 1].text)] = columns
        elif "insert" in words and "values" in words[(start := words.index("insert")) :]:
            if start:
                notes.append(_unused(statement[:start]))
            end = words.index("values", start)
            name, columns = _target(statement[start:end], created, what)
            rows = (
                _row(group, len(columns), statement[end], what)
                for group in _groups(statement[end + 1 :], what)
            )
            tables.setdefault((name, *columns), [columns]).extend(rows)
        elif words[0] not in _ROUTINE:
            notes.append(_unused(statement))
    if sum(map(len, tables.values())) > MAX_LINES:
        raise BadInput(f"{what} has more than {MAX_LINES:,} rows")
    return [Sheet(name[:100], 0, _lines(rows)) for (name, *_), rows in tables.items()]


def _statements(text: str, what: str) -> Iterator[list[_Token]]:
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    statement, line, counted = list[_Token](), 1, 0
    for number, found in enumerate(_TOKEN.finditer(text)):
        if number > MAX_TOKENS:
            raise BadInput(f"{what} has more than {MAX_TOKENS:,} words and marks of SQL")
        if kind := found.lastgroup:
            line += text.count("\n", counted, counted := found.start(kind))
        if kind == "open":
            raise BadInput(f"line {line} of {what} opens a quotation or comment that is never closed")
        if kind and found[kind] != ";":
            statement.append(_Token(found[kind], line))
        elif statement:
            yield statement
            statement = []


def _begins(tokens: list[_Token]) -> str:
    return quote(" ".join(token.text for token in tokens[:4]))


def _unused(statement: list[_Token]) -> str:
    return f"Not used: line {statement[0].line}, {_begins(statement)} (it lists no rows)."


def _target(tokens: list[_Token], created: dict[str, list[str]], what: str) -> tuple[str, list[str]]:
    """The table and columns of an INSERT, from what stands before its VALUES."""
    start = next((at for at, token in enumerate(tokens) if token.text == "("), len(tokens))
    name = _unquoted(tokens[start - 1].text)
    columns = [_value(cell, what) for cell in next(_groups(tokens[start:], what), [])] or created.get(name)
    if not columns:
        raise BadInput(f"the INSERT on line {tokens[0].line} of {what} does not name its columns")
    return name, columns


def _groups(tokens: list[_Token], what: str) -> Iterator[list[list[_Token]]]:
    """What is in each outermost pair of brackets, split at its commas."""
    depth, group = 0, list[list[_Token]]()
    for token in tokens:
        text = token.text
        depth += (text == "(") - (text == ")")
        if depth == 1 and text == ",":
            group.append([])
        elif depth == 1 and text == "(":
            group = [[]]
        elif depth > 0:
            group[-1].append(token)
        elif depth == 0 and text == ")":
            yield group
        elif text != ",":
            raise BadInput(f"line {token.line} of {what} has {quote(text)} where a row should begin")
    if depth:
        raise BadInput(f"{what} stops in the middle of a row, on line {tokens[-1].line}")


def _row(group: list[list[_Token]], width: int, before: _Token, what: str) -> list[str]:
    row = [_value(cell, what) for cell in group]
    if len(row) != width:
        line = next((cell[0] for cell in group if cell), before).line
        raise BadInput(f"line {line} of {what} has {len(row)} values for {width} columns")
    return row


def _value(cell: list[_Token], what: str) -> str:
    if len(cell) > 1:
        raise BadInput(f"line {cell[0].line} of {what} has {_begins(cell)} where a plain value should be")
    return _unquoted(cell[0].text) if cell and cell[0].text.lower() not in ("null", "default") else ""


def _unquoted(text: str) -> str:
    if (mark := text[0]) not in "'\"`":
        return text
    if "\\" not in text:
        return text[1:-1].replace(mark * 2, mark)
    return re.sub(
        rf"(?s)\\(.)|{mark}({mark})", lambda found: found[2] or _ESCAPES.get(found[1], found[1]), text[1:-1]
    )


def _lines(rows: list[list[str]]) -> list[str]:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([cell.replace("\t", " ") for cell in row] for row in rows)
    return text.getvalue().split("\n")
