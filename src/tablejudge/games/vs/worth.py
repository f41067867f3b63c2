"""What bots think things are worth, in points of endurance."""

from math import pow

from tablejudge.games.vs.board import COSMIC, PLUS, resources
from tablejudge.games.vs.cards import Card
from tablejudge.games.vs.objects import can_be_knocked_out
from tablejudge.games.vs.state import Piece, State


def body(card: Card) -> float:
    return 2.0 + 1.3 * pow(card.cost, 1.3)


def will_attack(state: State, side: int) -> bool:
    """Whether the side's attack step is still to come this turn, or under way."""
    if state.step == "attack":
        return side == state.primary or state.primary == state.initiative
    return state.step not in ("recovery", "wrap-up")


def in_hand(state: State, side: int, key: str, count: int) -> float:
    """A card is worth most when it is the play for this turn or the next. `count` is the side's resources."""
    card = state.cards[key]
    if card.kind != "character":
        return 1.9 if card.kind else 0.2
    recruited = state.step in ("formation", "combat", "attack", "recovery", "wrap-up")
    due = count + (
        recruited or state.step in ("draw", "build") or (state.step == "resource" and state.points > 0)
    )
    gap = card.cost - due
    worth = 4.0 if gap == 0 else 3.0 - 0.5 * gap if gap > 0 else 2.2 + 0.45 * gap
    return max(0.7, worth / (1.8 if state.players[side].hand.count(key) > 1 else 1))


def standing(state: State, side: int) -> float:
    player, count = state.players[side], len(resources(state, side))
    total = player.endurance + 0.6 * min(player.endurance, 15) + 6.0 * count
    total += sum([in_hand(state, side, key, count) for key in player.hand])
    stunned, attacks = [], will_attack(state, side)
    for piece in state.pieces.values():
        if piece.side == side:
            card = state.cards[piece.card]
            if piece.kind != "character":
                total += _other(piece, card)
            elif not piece.stunned:
                total += body(card) * (0.6 if piece.owner != side else 1)
                total += 1.5 * piece.counters.count(PLUS) + 1.5 * (COSMIC in piece.counters)
                total += 0 if piece.exhausted else 0.5 + 0.45 * card.atk if attacks else 0.1
            elif any(m.piece == piece.id and m.word == "evading" for m in state.modifiers):
                total += 0.9 * body(card)
            else:
                stunned.append((body(card), piece.id))
    for rank, (worth, number) in enumerate(sorted(stunned, reverse=True)):
        total += worth * (
            0.85 if not rank else 0.1 if can_be_knocked_out(state, state.pieces[number]) else 0.5
        )
    return total


def _other(piece: Piece, card: Card) -> float:
    if piece.kind == "equipment":
        return 2.5 + card.cost
    if piece.down:
        return 1.5 if card.kind in ("plot twist", "location") else 0
    return (3.5 - 0.1 * piece.exhausted) if card.statics or card.powers else 0


def lead(state: State, side: int) -> float:
    mine, theirs = state.players[side].endurance, state.players[side ^ 1].endurance
    decisive = 40 * ((mine > theirs) - (mine < theirs)) if min(mine, theirs) <= 0 else 0
    return standing(state, side) - standing(state, side ^ 1) + decisive
