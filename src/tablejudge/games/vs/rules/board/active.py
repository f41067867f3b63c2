"""What is in force: the active text of cards, with powers gained and lost, and what effects left."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from tablejudge.games.vs.language.meaning import (
    ACTIVATE,
    SELF,
    Ability,
    Bonus,
    CopyPowers,
    Every,
    GainPowers,
    Keyword,
    LosePowers,
    Power,
    PowerKind,
)
from tablejudge.games.vs.language.topics import Entry, entries, index
from tablejudge.games.vs.model.state import Active, Link, Piece, State, Texts
from tablejudge.games.vs.rules.board.places import is_active
from tablejudge.games.vs.rules.board.scope import Scope, fits, holds, select

ICONS = frozenset({"flight", "range", "concealed", "concealed optional", "ongoing", "reinforcement"})
"""They are not in the text box, and so are not among the "keywords" that can be copied or lost."""


def texts(state: State) -> Texts:
    if state.texts:
        return state.texts
    found = state.texts = _gather(state, Texts({}, {}, set()), [])
    if "powers" in found.active:
        found = state.texts = _with_changed_powers(state, found)
    return found


def _gather(state: State, found: Texts, more: list[tuple[str, Active]]) -> Texts:
    cards, listed = state.cards, more
    for piece in state.pieces.values():
        if piece.down:
            continue
        if piece.id in found.powers:
            for ability, granter in found.powers[piece.id]:
                bound = {**piece.memory, "granter": (granter,)} if granter else piece.memory
                listed += _listed(
                    index((ability,)).in_play,
                    Link(piece.side, "power", piece.card, piece.id, None, bound),
                    piece.since,
                )
        elif piece.kind == "shifted":
            own = [entry for zone, entry in cards[piece.card].index.elsewhere if zone == "removed"]
            listed += _listed(own, Link(piece.side, "power", piece.card, piece.id), piece.since)
        elif (printed := cards[piece.card].index.in_play) and is_active(state, piece):
            listed += _listed(
                printed, Link(piece.side, "power", piece.card, piece.id, None, piece.memory), piece.since
            )
    for side, player in enumerate(state.players):
        for key in player.pile:
            for zone, entry in cards[key].index.elsewhere:
                listed += _listed([entry] if zone == "pile" else [], Link(side, "power", key, zone="pile"), 0)
    for one in state.lasting:
        if one.until != "next turn":
            listed += [
                (topic, Active(a, one.link, one.since, one.piece, d, one))
                for topic, a, d in entries(one.ability)
            ]
    listed.sort(key=lambda pair: pair[1].since)
    for topic, active in listed:
        found.active.setdefault(topic, []).append(active)
    return found


def _listed(some: Sequence[Entry], link: Link, since: int) -> list[tuple[str, Active]]:
    return [
        (
            topic,
            Active(
                ability,
                link,
                since,
                link.source if getattr(ability, "things", None) == SELF else 0,
                dependent,
            ),
        )
        for topic, ability, dependent in some
    ]


def covers(state: State, active: Active, piece: Piece) -> Scope | None:
    """The modifier's point of view, if it applies to the piece now (VL-63)."""
    if active.piece and active.piece != piece.id:
        return None
    change, at = active.ability, Scope(state, active.link, piece)
    if (active.piece or fits(piece, change.things, at)) and (
        not change.condition or holds(change.condition, at)
    ):
        return at
    return None


def kind_of(ability: Ability) -> PowerKind:
    if isinstance(ability, Power):
        return "activated" if ACTIVATE in ability.costs else "other payment"
    return "other"


def abilities(state: State, piece: Piece) -> list[tuple[Ability, int]]:
    """A piece's abilities, each with the piece that gave it, if any did."""
    changed = texts(state).powers.get(piece.id)
    return [(ability, 0) for ability in state.cards[piece.card].abilities] if changed is None else changed


def copied(change: CopyPowers, at: Scope) -> Iterator[Ability]:
    """VL-76. A stunned character has no powers to copy."""
    for model in select(change.of, at):
        card = at.state.cards[model.card]
        if change.printed or not model.stunned:
            found = card.abilities if change.printed else [one for one, _ in abilities(at.state, model)]
            yield from (one for one in found if kind_of(one) in change.kinds)
            if "keyword" in change.kinds:
                yield from map(Keyword, sorted(card.keywords - ICONS - {"willpower"}))
                yield from (Bonus("willpower", card.willpower),) if card.willpower else ()


def _with_changed_powers(state: State, first: Texts) -> Texts:
    """What gives or takes powers is worked out from the printed powers, and then everything again."""
    found = Texts({}, {}, set())
    for piece in state.pieces.values():
        if piece.down or not is_active(state, piece):
            continue
        changes = [(active, at) for active in first.active["powers"] if (at := covers(state, active, piece))]
        if not changes:
            continue
        own = [(ability, 0) for ability in state.cards[piece.card].abilities]
        for active, at in changes:
            if isinstance(change := active.ability, GainPowers):
                own += [(ability, active.link.source) for ability in change.abilities]
            elif isinstance(change, CopyPowers):
                own += [(ability, 0) for ability in copied(change, at)]
        lost = {
            kind
            for active, _ in changes
            if isinstance(active.ability, LosePowers)
            for kind in active.ability.kinds
        }
        found.powers[piece.id] = [pair for pair in own if kind_of(pair[0]) not in lost]  # VL-66
        found.without_keywords.update([piece.id] if "keyword" in lost else [])
    return _gather(state, found, [])


def in_force(state: State, piece: Piece, topic: str) -> Sequence[Active]:
    """What could apply to a piece, with the card's own text where that works outside play."""
    found: Sequence[Active] = (state.texts or texts(state)).active.get(topic, ())
    if piece.kind == "character" or not piece.card or not (own := state.cards[piece.card].index.own):
        return found
    if piece.zone == "play" and not piece.down:
        return found
    zone: Any = "row" if piece.zone == "play" else piece.zone
    link = Link(
        piece.side,
        "power",
        piece.card,
        max(piece.id, 0) or (piece.id if piece.id in state.outside else 0),
        None,
        piece.memory,
        zone,
    )
    printed = [
        Active(_on_anything(ability), link, 0, piece.id)
        for its_topic, ability, _ in own
        if its_topic == topic and zone in getattr(ability, "zones", ())
    ]
    return [*printed, *found] if printed else found


def _on_anything(ability: Ability) -> Ability:
    """A card outside play may have no id for "itself" to be known by."""
    return replace(ability, things=Every(zones=()))
