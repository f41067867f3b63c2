"""A pack file's data with its text, so that a fault in the data can be traced to its line."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tablejudge.core.errors import BadInput
from tablejudge.core.text import toml, toml_source

_LONGEST_TRACED = 200_000


class PackFile(dict[str, Any]):
    name = text = ""


def with_line(error: BadInput, overlays: Iterable[dict[str, Any]]) -> BadInput:
    """The error, with the file and line of its path put first."""
    wanted, deepest, place = f".{error.path.casefold()}", "", ""
    for file in overlays:
        if isinstance(file, PackFile) and len(file.text) <= _LONGEST_TRACED:
            for path, line in key_lines(file.text).items():
                if f"{wanted}.".startswith((f"{path}.", f"{path}[")) and len(path) >= len(deepest):
                    deepest, place = path, f"{file.name}, line {line}"
    return BadInput(f"{place}: {str(error).removeprefix('pack: ')}") if place else error


def key_lines(text: str) -> dict[str, int]:
    """The line on which each path of a TOML text, such as ".missions.mt. hope.doors[1]", is first written."""
    import tree_sitter_toml
    from tree_sitter import Language, Node, Parser

    lines: dict[str, int] = {}
    tables: Counter[str] = Counter()  # how many [[tables]] each path has had

    def visit(node: Node, path: str) -> None:
        line, children = node.start_point[0] + 1, [c for c in node.named_children if c.type != "comment"]
        if node.type in ("table", "table_array_element", "pair"):
            keys = toml(f"{(children.pop(0).text or b'').decode()} = 0", "a key")
            while keys:
                [(key, keys)] = keys.items()
                lines.setdefault(path := f"{path}.{key.casefold()}", line)
                if node.type == "table_array_element" and not keys:
                    tables[path] += 1
                if path in tables:
                    path += f"[{tables[path] - 1}]"
        lines.setdefault(path, line)
        for index, child in enumerate(children):
            visit(child, f"{path}[{index}]" if node.type == "array" else path)

    visit(Parser(Language(tree_sitter_toml.language())).parse(toml_source(text).encode()).root_node, "")
    del lines[""]
    return lines
