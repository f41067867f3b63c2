"""A card's meaning, turned back into plain English. Nothing here looks at the card's own text."""

from tablejudge.games.vs.language.english.sentences import Sentences, predicate
from tablejudge.games.vs.language.english.wording import LASTS, capital, listed
from tablejudge.games.vs.language.reading import Text

__all__ = ["LASTS", "in_english", "predicate"]

_PLAYED = {"character": "recruit", "equipment": "recruit", "location": "flip"}
_LABELS = frozenset({"boost", "ongoing"})


def in_english(text: Text, kind: str) -> list[str]:
    """A line for each thing that the referee will do for a card of this type."""
    own, verb = kind or "card", _PLAYED.get(kind, "play")
    writer = Sentences(own)
    lines = []
    if keywords := sorted(text.keywords - _LABELS):
        lines.append(f"Has {listed(keywords)}.")
    if text.copies:
        lines.append(f"A deck may have at most {text.copies} of this card.")
    if text.wearer:
        lines.append(f"Only {writer.things(text.wearer, 'a')} can wear this {own}.")
    if text.other_cost:
        lines.append(writer.power(text.other_cost, "You may pay this in place of its recruit cost"))
    if text.boost:
        lines.append(writer.power(text.boost, f"You may boost this {own} as you {verb} it"))
    if play := writer.power(text.play, f"You may {verb} this {own}"):
        lines.append(f"To {verb} it, also {play[6:]}" if play.startswith("Cost: ") else play)
    lines = [capital(line) for line in writer.labels.end_line("\n".join(lines)).splitlines()]
    if "ongoing" in text.keywords and kind == "plot twist":
        lines.append("Played from the resource row, it stays there face up, and what follows applies.")
    return [*lines, *writer.lines(text.abilities)]
