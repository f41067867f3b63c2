"""What can happen to a player, or to an object that stays in play, with the triggers that it sets off."""

from collections.abc import Iterable, Sequence

from tablejudge.games.vs.language.meaning import COSMIC, Borrowed, Until
from tablejudge.games.vs.model import sightings
from tablejudge.games.vs.model.cues import Stunned, Swing
from tablejudge.games.vs.model.names import named, say
from tablejudge.games.vs.model.sightings import NOWHERE
from tablejudge.games.vs.model.state import (
    LIMIT,
    NAMES,
    NOBODY,
    PLAYERS,
    SEATS,
    Lasting,
    Piece,
    State,
    regroup,
)
from tablejudge.games.vs.rules.board.places import equipment_of, free_column
from tablejudge.games.vs.rules.board.values import forbidden, has, stat
from tablejudge.games.vs.rules.changes.triggers import fire

MOST_COUNTERS = 99


def text_changes(state: State, piece: Piece) -> None:
    """Its text has just become active, or has stopped being so."""
    state.clock += 1
    piece.since = state.clock
    texts = state.texts
    if (
        (texts and (state.cards[piece.card].index.in_play or "powers" in texts.active or texts.powers))
        or piece.kind == "shifted"
        or (piece.kind == "character" and state.groups[piece.side]["equipment"])
    ):
        state.texts = None


def change_endurance(state: State, side: int, change: int, why: str = "", rule: str = "") -> int:
    if not change or (change > 0 and forbidden(state, PLAYERS[side], "gain endurance")):
        return 0
    player = state.players[side]
    player.endurance = max(-LIMIT, min(LIMIT, player.endurance + change))
    if state.log:
        verb = "gains" if change > 0 else "loses"
        line = f"{NAMES[side]} {verb} {abs(change)} endurance{why} and has {player.endurance}."
        state.log.say(line, rule, Swing(SEATS[side], change, rule))
    fire(state, "gains endurance" if change > 0 else "loses endurance", (PLAYERS[side],), amount=abs(change))
    return abs(change)


def withdraw(state: State, piece: Piece) -> None:
    """The attack goes on without it (VS-31, VS-38, VS-41). A proposal is left to fail its check (VS-27)."""
    attack = state.attack
    if attack and attack.stage == "begun":
        attack.attackers = tuple(number for number in attack.attackers if number != piece.id)
        attack.defender = NOBODY if attack.defender == piece.id else attack.defender


def can_be_stunned(state: State, piece: Piece, *by: Piece) -> bool:
    if piece.kind != "character" or piece.zone != "play" or piece.stunned:
        return False
    return not (
        forbidden(state, piece, "be stunned", *by)
        or (by and all(forbidden(state, one, "stun") for one in by))
    )


def stun(state: State, victims: Sequence[tuple[Piece, Sequence[Piece]]], rule: str = "CR-42") -> None:
    """All at one moment, so each sees the others' stuns with its text still active (CR-40, VL-18)."""
    losses = []
    for piece, by in victims:
        spared = has(state, piece, "invulnerability") or forbidden(
            state, PLAYERS[piece.side], "take stun loss", piece
        )
        losses.append(0 if spared else stat(state, piece, "cost"))  # VL-07
        fire(state, "is stunned", (piece,), by)
        if stunners := [one for one in by if one.kind == "character"]:
            fire(state, "stuns", stunners, (piece,))
    for piece, _ in victims:
        piece.stunned = piece.exhausted = True
        if piece.counters:
            piece.counters = tuple(counter for counter in piece.counters if counter != COSMIC)  # CR-51
        withdraw(state, piece)
        text_changes(state, piece)
        if state.log:
            line = f"{NAMES[piece.side]}'s {named(state, piece.id)} is stunned."
            say(state, line, rule, piece.id, cue=Stunned(piece.id))
    for (piece, _), loss in zip(victims, losses, strict=True):
        if state.log and not loss and stat(state, piece, "cost"):
            say(state, f"{NAMES[piece.side]} loses no endurance for that stun.", "VL-07", piece.id)
        change_endurance(state, piece.side, -loss, " for the stun", "CR-41")


def can_recover(state: State, piece: Piece) -> bool:
    return piece.stunned and piece.zone == "play" and not forbidden(state, piece, "recover")


def recover(state: State, pieces: Sequence[Piece], rule: str = "CR-42") -> None:
    for piece in pieces:
        piece.stunned = False
        text_changes(state, piece)
        if state.log:
            say(state, f"{NAMES[piece.side]}'s {named(state, piece.id)} recovers.", rule, piece.id)
    for piece in pieces:
        fire(state, "recovers", (piece,))


def exhaust(state: State, piece: Piece) -> None:
    piece.exhausted = True
    fire(state, "is exhausted", (piece,))


def can_ready(state: State, piece: Piece) -> bool:
    return (
        piece.exhausted and piece.zone == "play" and not (piece.stunned or forbidden(state, piece, "ready"))
    )


def ready(state: State, pieces: Iterable[Piece]) -> None:
    for piece in pieces:
        piece.exhausted = False
        fire(state, "readies", (piece,))


def change_counters(state: State, piece: Piece, kind: str, change: int) -> int:
    """Gives how many were put on or taken off."""
    had, most = piece.counters.count(kind), MOST_COUNTERS
    if kind == COSMIC:  # CR-51, VL-23
        most = max(had, piece.kind == "character" and has(state, piece, "cosmic"))
    count = max(0, min(had + change, most))
    piece.counters = (*(other for other in piece.counters if other != kind), *[kind] * count)
    if state.log and count != had:
        name, counters = named(state, piece.id), f"{kind.replace(' / ', '/')}{'s' * (count != 1)}"
        say(state, f"{name[0].upper()}{name[1:]} now has {count} {counters}.", "", piece.id)
    return abs(count - had)


def turn_over(state: State, piece: Piece, down: bool) -> None:
    """Face down, it forgets what was chosen for it, and a plot twist can be played again (CR-25)."""
    piece.down, piece.memory, piece.boosted = down, {}, False
    source, target = (NOWHERE, piece.id) if down else (piece.id, NOWHERE)
    sightings.note(state.players[piece.side], piece.card, source, target, shown=True)
    text_changes(state, piece)


def change_control(state: State, piece: Piece, side: int) -> None:
    """Duplicates that arrive this way all stay (VS-60, VS-63, VS-65, VS-66)."""
    withdraw(state, piece)
    if piece.kind == "character":
        piece.row, piece.column = "front", free_column(state, side, "front", piece.hidden)
        for gear in equipment_of(state, piece):
            gear.side = side
        for player in state.players:  # VL-33
            player.hunted = 0 if player.hunted == piece.id else player.hunted
    elif piece.down:
        state.chance.peek()
        sightings.note(state.players[piece.side], piece.card, piece.id, NOWHERE, shown=True)
        sightings.note(state.players[side], piece.card, NOWHERE, piece.id, shown=True)
    piece.side, state.texts = side, None
    regroup(state)
    if state.log:
        say(state, f"{NAMES[side]} gains control of {named(state, piece.id)}.", "VS-60", piece.id)


def end(state: State, ended: Sequence[Lasting]) -> None:
    state.lasting, state.texts = (
        tuple(one for one in state.lasting if not any(one is gone for gone in ended)),
        None,
    )
    for one in reversed(ended):
        piece = state.pieces.get(one.piece)
        if isinstance(one.ability, Borrowed) and piece and piece.side != one.ability.side:
            change_control(state, piece, one.ability.side & 1)


def expire(state: State, *untils: Until) -> None:
    if ended := [one for one in state.lasting if one.until in untils]:
        end(state, ended)
