"""A player's own card list turned into a pack: its flaws mended where that is safe, and the rest reported."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import to_builtins
from msgspec.structs import replace

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.lists import fold
from tablejudge.core.parts import Imported, ImportedEntry
from tablejudge.core.rows import shortened
from tablejudge.games.vs.interface.card_rows import Listed, read_cards
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.pack import Parts, Printed, details_of, keyword_named, parts_of

MOST_CARDS = 9_000
LONGEST_TITLE = 120
_UNIQUENESS = ("unique", "nonunique")
_SHARED_VERSIONS = {*_UNIQUENESS, "army", "teamup", "construct", "magic", "epic"}
_quoted = json.JSONEncoder(ensure_ascii=False).encode


def import_cards(cards: Cards, text: str) -> Imported:
    unused, notes = list[str](), list[str]()
    listed = read_cards(text, unused)
    _join_cut_names(listed, notes)
    _spell_teams_alike(listed, cards.pack.cards.values(), notes)
    found = _by_title(listed, cards, notes)
    present = {title: replace(printed, origins={}) for title, printed in cards.pack.cards.items()}
    if replaced := [
        title for title, card in found.items() if present.get(title, card.printed) != card.printed
    ]:
        notes.append(f"Played in place of the cards that already have these titles: {_some(replaced, 60)}.")
    equipment = [card for card in listed if card.printed.type == "equipment"]
    if any(map(_tells_concealment, listed)) and equipment and not any(map(_tells_concealment, equipment)):
        notes.append(
            "The list does not say which equipment is concealed, so none is."
            ' To mend that, write "Concealed" or "Concealed-Optional" in its row, as for a character.'
        )
    # Text is read against the whole pack, since it may name any card or team in it.
    own = {title: card.printed for title, card in found.items()}
    together = Cards(replace(cards.pack, cards=cards.pack.cards | own))
    entries = [_entry(title, card, together[title].stopped) for title, card in found.items()]
    automatic = sum(not entry.note for entry in entries)
    summary = f"{automatic:,} of {len(found):,} cards are fully automatic."
    pack = "\n".join(['game = "vs"\n', *(_toml(*card) for card in own.items())])
    return Imported(summary, automatic, entries, pack, notes + shortened(unused))


def _some(names: list[str], most: int = 20) -> str:
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return either([*map(quote, names[:most]), *more], "and")


def _join_cut_names(listed: list[Listed], notes: list[str]) -> None:
    """A plot twist's version is one that others share, such as Team-Up. Any other is the rest of its name."""
    sharing = defaultdict(set)
    for card in listed:
        for version in card.parts.versions if card.printed.type != "character" else ():
            sharing[fold(version)].add(fold(card.parts.name))
    joined = []
    for card in listed:
        name, identity, versions = card.parts
        if card.printed.type in ("character", None) or identity or not versions:
            continue
        whole, rest = f"{name}, {versions[0]}", fold(versions[0])
        is_own = rest not in _SHARED_VERSIONS and len(sharing[rest]) == 1
        if is_own and (
            card.printed.type == "plot twist" or versions[0][0].islower() or whole in card.printed.text
        ):
            card.parts = Parts(whole, "", versions[1:])
            joined += [whole] if "," not in card.row.values["name"] else []
    if joined:
        notes.append(f"Taken as names that were cut at a comma: {_some(joined)}.")


def _spell_teams_alike(listed: list[Listed], present: Iterable[Printed], notes: list[str]) -> None:
    """As the pack has them, or else as most of the list does."""
    written = Counter(team for card in listed for team in card.printed.teams)
    usual = {fold(team): team for team, _ in reversed(written.most_common())}
    usual |= {fold(team): team for printed in present for team in printed.teams}
    respelt = {team: usual[fold(team)] for team in written if team != usual[fold(team)]}
    for card in listed:
        if not respelt.keys().isdisjoint(teams := card.printed.teams):
            card.printed = replace(card.printed, teams=tuple({respelt.get(t, t): 0 for t in teams}))
    notes += shortened([f"The team {quote(team)} is taken as {quote(to)}." for team, to in respelt.items()])


def _by_title(listed: list[Listed], cards: Cards, notes: list[str]) -> dict[str, Listed]:
    """A card that is listed again is kept once. Another card of the same title gets a number as a version."""
    found: dict[str, Listed] = {}
    sharing: dict[str, list[Printed]] = defaultdict(list)
    numbered, written = [], {fold(str(card.parts)) for card in listed}
    for card in listed:
        parts = card.parts
        if card.printed.type != "character":
            said = [
                keyword_named(version) or "" for version in parts.versions if fold(version) in _UNIQUENESS
            ]
            card.printed = replace(
                card.printed, keywords=(*dict.fromkeys([*said, *card.printed.keywords]),)[:12]
            )
        ours = _same_card(cards, parts)
        if ours and (fold(ours) == fold(str(parts)) or fold(ours) not in written):
            parts, title = parts_of(ours, cards.pack.cards[ours]), ours
        else:
            title = str(parts)
        if card.printed in (others := sharing[fold(title)]):
            continue
        others.append(card.printed)
        if len(others) > 1:
            if len(others) > 20:
                raise BadInput(f"the card list has more than 20 different cards called {quote(title)}")
            parts = parts._replace(versions=(*parts.versions, f"No. {len(others)}"))
            numbered.append(title := str(parts))
            sharing[fold(title)].append(card.printed)
        if len(title) > LONGEST_TITLE:
            raise BadInput(f"the name {quote(title)} is longer than {LONGEST_TITLE} characters")
        if parts_of(title, card.printed) != parts:
            card.printed = replace(card.printed, name=parts.name)
        found[title] = card
        if len(found) > MOST_CARDS:
            raise BadInput(f"the card list has more than {MOST_CARDS:,} cards")
    if numbered:
        notes.append(f"Different cards have one title, so the later ones are numbered: {_some(numbered)}.")
    return found


def _same_card(cards: Cards, parts: Parts) -> str | None:
    """The pack's title for this card, though one of them may leave out the identity or "Unique"."""

    def versions(of: Parts) -> set[str]:
        return {*map(fold, of.versions)}.difference(_UNIQUENESS)

    for title in cards.titles.catalogue.titles(parts.name):
        ours = parts_of(title, cards.pack.cards[title])
        if versions(ours) == versions(parts) and (
            not parts.identity or fold(ours.identity) in ("", fold(parts.identity))
        ):
            return title
    title_found = cards.titles.catalogue.title(str(parts))
    return title_found if title_found and fold(title_found) == fold(str(parts)) else None


def _tells_concealment(card: Listed) -> bool:
    return any(word.startswith("concealed") for word in card.printed.keywords) or bool(
        card.row.values.get("visible")
    )


def _entry(title: str, card: Listed, stopped: str) -> ImportedEntry:
    faults = [*card.faults]
    if missing := card.printed.missing():
        faults.append(f"needs its {either(missing, 'and')}")
    unread = [f"the grammar stops at {quote(stopped)}"] if stopped else []
    return ImportedEntry(title, "; ".join(faults + unread), details_of(card.printed), (*faults,))


def _toml(title: str, card: Printed) -> str:
    """Every field is written, so that nothing is left over from an earlier card of the same title."""
    values = {"teams": [], "traits": [], "keywords": [], "text": "", "manual": False} | to_builtins(card)
    lines = [f"{name} = {_quoted(value)}" for name, value in values.items()]
    origins = ", ".join(f'{name} = "community"' for name in values if name not in ("manual", "name"))
    return "\n".join([f"[cards.{_quoted(title)}]", *lines, f"origins = {{ {origins} }}", ""])
