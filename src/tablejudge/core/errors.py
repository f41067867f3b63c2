"""The two ways in which the referee says no: to an order, and to any other input."""

from collections.abc import Iterable


class Refusal(Exception):
    """An order breaks `rule`. A refused order changes nothing."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


class Unreadable(Refusal):
    """The text is not an order."""

    def __init__(self, message: str, rule: str = "TJ-02") -> None:
        super().__init__(rule, message)
        self.args = (message, rule)


class Ambiguous(Refusal):
    """The text could be more than one order."""

    def __init__(self, message: str, rule: str = "TJ-03") -> None:
        super().__init__(rule, message)
        self.args = (message, rule)


class BadInput(ValueError):
    """An option, position, pack or file cannot be used. The message is one sentence that names the cause.

    In structured data, `path` is where the fault lies, such as "missions.Dead Air.doors[2]".
    """

    def __init__(self, message: str, path: str = "") -> None:
        super().__init__(message, path)
        self.message, self.path = message, path

    def __str__(self) -> str:
        return f"{self.message} (at {self.path})" if self.path else self.message


def quote(text: str, limit: int = 60) -> str:
    """A person's words as a message repeats them: short, on one line, with no control characters."""
    words = "".join(c if c.isprintable() else " " for c in text[: limit + 1])
    return f'"{words[:limit]}..."' if len(words) > limit else f'"{words}"'


def either(names: Iterable[str], word: str = "or") -> str:
    """Names as a sentence lists them: "a, b or c"."""
    *most, last = list(names) or ["nothing"]
    return f"{', '.join(most)} {word} {last}" if most else last
