"""What a reading calls each thing that was chosen or affected, so that no "it" is left to be guessed."""

import re

from msgspec import Struct

from tablejudge.games.vs.language.english.wording import ordinal

_MARK = re.compile("\ue000(.*?)\ue001")


class Label(Struct, frozen=True):
    """`text` follows "the". `done` says that the instruction of this name did something."""

    text: str
    noun: str = "card"
    plural: bool = False
    done: str = "that was done"
    line: int = 0


class Labels(dict[str, Label]):
    """By name. Those of one line that read alike are told apart as the first, the second and so on."""

    line = 0

    def give(self, name: str, text: str, noun: str = "card", plural: bool = False, done: str = "") -> None:
        self[name] = Label(text, noun, plural, done or "that was done", self.line)

    def of(self, name: str) -> Label:
        if name not in self and name.startswith("all "):
            one = self.of(name.removeprefix("all "))
            return Label(one.text, one.noun, True, f"{one.done} in any round")
        return self.get(name) or Label("one noted earlier")

    def mention(self, name: str) -> str:
        if name not in self and name.startswith("all "):
            return f"{self.mention(name.removeprefix('all '))} of each round"
        return f"the \ue000{name}\ue001"

    def end_line(self, text: str) -> str:
        text = _MARK.sub(lambda mark: self._told_apart(mark[1]), text)
        self.line += 1
        return text.replace(" / ", "/").replace("..", ".")

    def _told_apart(self, name: str) -> str:
        label = self.of(name)
        alike = [other for other, one in self.items() if (one.text, one.line) == (label.text, self.line)]
        if label.text.startswith("current "):  # it is spoken of only inside its own loop
            return label.text
        if name not in alike and label.text.startswith(("chosen ", "found ")):
            return f"previously {label.text}"
        if name not in alike:
            return f"{label.text.removesuffix(' this way')} earlier" if name in self else label.text
        return f"{ordinal(alike.index(name))} {label.text}" if len(alike) > 1 else label.text
