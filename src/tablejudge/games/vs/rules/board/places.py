"""Where things stand, and what part they have in an attack."""

from collections.abc import Sequence

from tablejudge.games.vs.model.state import Piece, State


def characters(state: State, side: int) -> Sequence[Piece]:
    return state.groups[side]["character"]


def resources(state: State, side: int) -> Sequence[Piece]:
    return state.groups[side]["resource"]


def equipment_of(state: State, wearer: Piece) -> list[Piece]:
    return [piece for piece in state.groups[wearer.side]["equipment"] if piece.wearer == wearer.id]


def is_active(state: State, piece: Piece) -> bool:
    """CR-24, CR-34, CR-42. A character or equipment card that lies in the resource row is only a resource."""
    if piece.kind == "resource":
        return not piece.down and state.cards[piece.card].kind in ("location", "plot twist")
    if piece.zone != "play" or piece.stunned:
        return False
    return not (piece.wearer and state.pieces[piece.wearer].stunned)


def is_behind(piece: Piece, other: Piece) -> bool:
    return (
        piece.row == "support"
        and other.row == "front"
        and piece.column == other.column
        and in_one_area(piece, other)
    )


def protects(piece: Piece, other: Piece) -> bool:
    """CR-37. A stunned character neither protects nor is protected (VL-58)."""
    return is_behind(other, piece) and not (piece.stunned or other.stunned)


def is_protected(state: State, piece: Piece) -> bool:
    return piece.row == "support" and any(protects(other, piece) for other in characters(state, piece.side))


def in_one_area(one: Piece, other: Piece) -> bool:
    return one.side == other.side and one.hidden == other.hidden and one.kind == other.kind == "character"


def adjacent(one: Piece, other: Piece) -> bool:
    """Side by side in a row, or one behind the other (VS-H08, VL-15)."""
    return abs(one.column - other.column) + (one.row != other.row) == 1 and in_one_area(one, other)


def attacking(state: State, piece: Piece) -> bool:
    """Until the legality check nobody is (VS-26)."""
    attack = state.attack
    return attack is not None and attack.stage == "begun" and piece.id in attack.attackers


def defending(state: State, piece: Piece) -> bool:
    attack = state.attack
    return attack is not None and attack.stage == "begun" and piece.id == attack.defender and piece.id > 0


def is_attack_on(state: State) -> bool:
    return state.attack is not None and state.attack.stage == "begun"


def free_column(state: State, side: int, row: str, hidden: bool = False) -> int:
    taken = {piece.column for piece in characters(state, side) if piece.row == row and piece.hidden == hidden}
    column = 1
    while column in taken:
        column += 1
    return column


def width(state: State, side: int, hidden: bool = False) -> int:
    """How many columns a formation may spread over."""
    own = [piece.column for piece in characters(state, side) if piece.hidden == hidden]
    return max(4, len(own), *own)
