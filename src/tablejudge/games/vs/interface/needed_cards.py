"""The cards of a large pack that a match needs in order to play just as it would with them all."""

from collections.abc import Set
from contextlib import suppress

from msgspec.structs import replace

from tablejudge.core.errors import BadInput
from tablejudge.core.lists import fold
from tablejudge.games.vs.language.meaning import ChooseWords, nodes
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.pack import Printed, title_of

_OF_ONE_CARD = ("name", "version", "identity")


def needed_cards(cards: Cards, words: Set[str]) -> Set[str]:
    """Those whose keys are among `words`, and one for each team and for each name that their text has.

    Text that has a player name a card needs them all, or the names on offer would give the decks away.
    """
    pack, played = cards.pack.cards, _played(cards, words)
    texts = "\n".join(printed.text for printed in played.values())
    choices = (node for key in played for node in nodes((cards[key].abilities, *cards[key].ways.values())))
    if any(isinstance(one, ChooseWords) and one.quality in _OF_ONE_CARD and not one.among for one in choices):
        return pack.keys()
    kept, said, seen = {title_of(key) for key in played} & pack.keys(), fold(texts), set[str]()
    kept.update(title for key in played if key not in pack for title in cards.titles.resembling(key))
    for title, (name, identity, versions) in cards.titles.catalogue.parts.items():
        terms = {f"team {team}" for team in pack[title].teams}
        for kind, term in [("name", name), ("identity", identity), *(("version", v) for v in versions)]:
            if term and fold(term) in said:
                terms.add(f"{kind} {term}")
        if not terms <= seen:
            kept.add(title)
            seen |= terms
    few = Cards(replace(cards.pack, cards={title: pack[title] for title in pack if title in kept}))
    return kept if all(few[key].stopped == cards[key].stopped for key in played) else pack.keys()


def _played(cards: Cards, words: Set[str]) -> dict[str, Printed]:
    played = {}
    for word in words:
        if word in cards.pack.cards or " |" in word:
            with suppress(BadInput):  # it is no key, but some other text
                played[word] = cards.printed(word)
    return played
