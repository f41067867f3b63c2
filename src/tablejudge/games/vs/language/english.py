"""A card's meaning, turned back into plain English."""

from tablejudge.games.vs.language.meaning import Ability, Bonus, Keyword, Named, Qualities, Rule, Until

LASTS: dict[Until, str] = {
    "attack": "this attack",
    "step": "this step",
    "phase": "this phase",
    "turn": "this turn",
    "next turn": "next turn",
    "game": "from now on",
}


def predicate(change: Ability) -> str:
    """What a modifier does to one thing, as in "gets +2 ATK"."""
    match change:
        case Bonus(how="add", amount=int(size)):
            return f"gets {size:+} {change.stat}"
        case Keyword():
            verb = {"gain": "has", "lose": "loses", "forbid": "cannot have"}[change.how]
            return f"{verb} {change.word}"
        case Qualities(how="gain", words=Named(words=words)):
            return f"gains the {change.quality} {' and '.join(words)}"
        case Rule():
            return f"{'can' if change.allowed else 'cannot'} {change.deed}"
    return "is changed"
