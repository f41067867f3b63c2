"""What "it", "that attacker" and "the card you discarded" can mean, by type and then by nearness."""

from msgspec import Struct

from tablejudge.games.vs.language.meaning import (
    OPPONENT,
    SELF,
    THIS,
    YOU,
    Amount,
    Is,
    Quality,
    Things,
    Typed,
    Words,
)
from tablejudge.games.vs.language.syntax import Mention, Part, Parts, Phrase
from tablejudge.games.vs.language.words import Stopped

_OBJECTS = frozenset({"character", "equipment", "resource", "named"})
_ROLES = frozenset({"attacker", "defender"})


class Antecedent(Struct, frozen=True):
    """`nouns`, `tests` and `whose` are as the text described it. `done` is what an instruction did to it."""

    things: Things
    nouns: frozenset[str] = frozenset()
    tests: Parts = ()
    whose: Part = None
    plural: bool = False
    done: str = ""
    by: Part = None
    passing: bool = False
    """Whether it is only in a "while" of this sentence, where "that ..." finds it but "it" does not."""
    earlier: bool = False
    """Whether it comes from another power of the card, which must then remember it."""

    @property
    def in_play(self) -> bool:
        return bool(self.nouns & _OBJECTS) and "card" not in self.nouns


class Antecedents:
    """All that the text has spoken of so far, the latest last."""

    def __init__(self, own: Antecedent) -> None:
        self.own = own
        self.things: list[Antecedent] = []
        self.results: list[Antecedent] = []
        self.players: list[Things] = []
        self.words: list[tuple[Quality, Words]] = []
        self.amounts: list[tuple[str, Amount]] = []

    def copy(self) -> "Antecedents":
        twin = Antecedents(self.own)
        twin.things, twin.results, twin.players = self.things[:], self.results[:], self.players[:]
        twin.words, twin.amounts = self.words[:], self.amounts[:]
        return twin

    def about(self, things: Things) -> Antecedent:
        return next((one for one in reversed(self.things) if one.things == things), Antecedent(things))

    def player(self) -> Things:
        if not self.players:
            raise Stopped("that player")
        return self.players[-1]

    def word(self, quality: Quality) -> Words:
        found = [words for kind, words in self.words if kind == quality]
        if not found:
            raise Stopped(f"that {quality}")
        return found[-1]

    def amount(self, of: str) -> Amount:
        found = [size for kind, size in self.amounts if of in ("", kind)]
        if not found:
            raise Stopped("that many")
        return found[-1]

    def result(self, like: Phrase) -> Antecedent:
        done = [one for one in self.results if one.done == like.done]
        done = [one for one in done if one.by == like.by] or done
        fitting = [one for one in done if not like.nouns & _ROLES or like.nouns & _ROLES <= one.nouns]
        same_noun = [one for one in fitting if ("card" in like.nouns) == ("card" in one.nouns)]
        if not fitting:
            raise Stopped(like.done)
        return (same_noun or fitting)[-1]

    def thing(self, mention: Mention, in_play: bool) -> Antecedent:
        """With `in_play`, the sentence makes sense only of an object."""
        if mention.like.done:
            return self.result(mention.like)
        word = mention.word
        near = [one for one in reversed(self.things) if word == "its" or one.things != THIS]
        if word in ("that", "those"):
            return self._described(mention, [one for one in near if one.things != SELF])
        near = [one for one in near if not (one.earlier or one.passing)]
        if word == "he":
            near = [one for one in (*near, self.own) if "named" in one.nouns] or near
        if word != "latest":
            near = [one for one in near if one.plural == (word == "they")]
        objects = [one for one in near if one.in_play] if in_play else ()
        if not near:
            raise Stopped(word)
        return (objects or near)[0]

    def _described(self, mention: Mention, near: list[Antecedent]) -> Antecedent:
        like = mention.like
        if mention.word == "that":
            near = [one for one in near if not one.plural]
        else:
            near = [one for one in near if one.plural] or near
        words = f"{mention.word} {' '.join(sorted(like.nouns))}"
        has_a_source = near and any(getattr(test, "relation", "") == "from" for test in near[0].tests)
        if has_a_source and like.nouns.isdisjoint({"effect", "card"}):  # it may mean that source
            raise Stopped(words)
        near = _of_the_noun(like, near)
        if like.whose:
            near = [one for one in near if one.whose == like.whose] or near[:1] * (len(near) == 1)
        by_noun = (Is("attacker"), Is("defender"))
        extra = [test for test in like.tests if test not in by_noun and not isinstance(test, Typed)]
        exact = [one for one in near if all(test in one.tests for test in extra)]
        if not exact and len({one.things for one in near}) != 1:
            raise Stopped(words)
        return (exact or near)[0]

    def other_than(self, phrase: Phrase, in_a_condition: bool) -> Things:
        """ "Another" is other than the nearest object that could be one of them, or else the card itself."""
        if "card" in phrase.nouns or (in_a_condition and "character" in self.own.nouns):
            return SELF
        for one in reversed(self.things):
            apart = {one.whose, phrase.whose} == {YOU, OPPONENT} or (
                phrase.whose == YOU and not one.whose and any(other.things == SELF for other in self.things)
            )
            alike = "named" in phrase.nouns | one.nouns or one.nouns & phrase.nouns
            if alike and one.in_play and one.things != THIS and not (apart or one.earlier or one.passing):
                return one.things
        return SELF


def _of_the_noun(like: Phrase, near: list[Antecedent]) -> list[Antecedent]:
    """The best matches. A card will do for an object, and the reverse, only if none is."""
    if "card" in like.nouns:
        typed = [one for one in near if like.nouns - {"resource", "card"} <= one.nouns]
        cards = [one for one in near if one.nouns & {"card", "out of play"}]
        return (
            [one for one in typed if one in cards]
            or (typed if like.nouns != {"card"} else [])
            or cards
            or near[:1]
        )
    if "named" in like.nouns:
        return [one for one in near if all(test in one.tests for test in like.tests)]
    wanted = like.nouns - {"any resource"}
    objects = [one for one in near if "card" not in one.nouns]
    if roles := wanted & _ROLES:
        unmarked = [one for one in objects if not one.nouns & _ROLES and one.nouns & {"character", "named"}]
        return [one for one in objects if one.nouns & roles] or unmarked
    fitting = [one for one in objects if wanted <= one.nouns or "named" in one.nouns]
    return fitting or [one for one in near if wanted <= one.nouns or one.nouns == {"card"}]
