"""From each stored version to the next.

Version 1 held modifiers and effects in the `shorthand` that positions still use. It named an effect by its
place in its card's text, so the match's own pack is read for what the effect means.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from typing import Any

import msgspec

from tablejudge.core.errors import BadInput
from tablejudge.core.upgrades import Data, Upgrade, rename
from tablejudge.games.vs.interface import shorthand
from tablejudge.games.vs.interface.shorthand import Modifier, NamedEffect
from tablejudge.games.vs.language.words import joined, split
from tablejudge.games.vs.model.cards import Cards
from tablejudge.games.vs.model.pack import Pack
from tablejudge.games.vs.model.state import SEATS, State, attach
from tablejudge.games.vs.rules.stack import usual_stack

_POWER = re.compile(r">>>|\b(when|whenever|at the start of)\b|^boost \d+:", re.IGNORECASE)
_last_read: list[tuple[Data, Cards]] = []


def _cards(pack: Data) -> Cards:
    """Each step of a match is upgraded with the same pack, which is read only once."""
    for known, cards in _last_read[:]:
        if known is pack:
            return cards
    cards = Cards(msgspec.convert(pack, Pack))
    _last_read[:] = [(pack, cards)]
    return cards


def _unseen_written_cards(state: Data) -> list[Data]:
    """Those that have been in play or in a pile play on as they are. The rest are yet to be accepted."""
    found = []
    for side, player in enumerate(state["players"]):
        own = [piece for piece in state["pieces"].values() if piece["owner"] == side]
        secret = {*player["hand"], *player["deck"], *player["top"], *player["bottom"]}
        secret |= {piece["card"] for piece in own}
        secret -= {*player["pile"], *player["removed"], *player["fielded"]}
        secret -= {piece["card"] for piece in own if not piece.get("down")}
        secret -= {link.get("card") for link in state["chain"] if link["side"] == side}
        found += [
            {"side": side, "card": key, "turn": None} for key in sorted(secret) if key.partition("|")[2]
        ]
    return found


def _piece(old: Data) -> Data:
    row = old["row"]
    return old | {
        "row": {"front": "front", "support": "support", "hidden": "front"}.get(row, ""),
        "hidden": row == "hidden",
        "wearer": old.pop("mate", 0) if row == "worn" else 0,
        "since": old["id"],
    }


def _state_2(old: Data, pack: Data) -> Data:
    pieces = {number: _piece(piece) for number, piece in old["pieces"].items()}
    histories = [(p["id"], p.pop("used", ()), p.pop("teams", ()), p.pop("mate", 0)) for p in pieces.values()]
    begun = old["attack"] and old["attack"]["stage"] == "begun"
    added: Data = {
        "steps": [],
        "chain": [],
        "waiting": [],
        "pieces": pieces,
        "written": _unseen_written_cards(old),
    }
    added |= {"first": old["initiative"], "clock": old["next_id"], "attacks": int(bool(begun))}
    state = attach(msgspec.convert(rename(old, "step", "period") | added, State, str_keys=True), _cards(pack))
    for number, used, teams, _ in histories:
        if used or teams:
            shorthand.note_history(state.pieces[number], state.cards[state.pieces[number].card], used, teams)
    shorthand.add_modifiers(state, msgspec.convert(old["modifiers"], list[Modifier]))
    for place in ("chain", "waiting"):
        for named in msgspec.convert(old[place], list[NamedEffect]):
            shorthand.add_effect(state, named, old["decider"], place == "waiting")
    state.steps = [] if state.result else state.steps or usual_stack(state, old["asking"], old["decider"])
    upgraded: Data = msgspec.json.decode(msgspec.json.encode(state))
    return upgraded


def _objects(view: Data, seat: str) -> Iterator[Data]:
    for row in ("front", "support", "hidden", "resources"):
        for thing in view[seat][row]:
            yield from (thing, thing["equipment"]) if thing["equipment"] else (thing,)


def _view_2(view: Data) -> Data:
    """A replay has no pack and is only looked at, so its effects keep no more than what is shown of them."""
    if "lasting" in view:
        return view
    things = {thing["id"]: (side, thing) for side, seat in enumerate(SEATS) for thing in _objects(view, seat)}
    shown = [{*view[seat]["fielded"], *view[seat]["pile"]} for seat in SEATS]
    for side, thing in things.values():
        shown[side].update([thing["card"]] * (thing["up"] or thing not in view[SEATS[side]]["resources"]))
        thing["notes"][:0] = [f"chosen: {team}" for team in thing["chosen"]]
        if thing["used"]:
            powers = list(filter(_POWER.search, view["cards"][thing["card"]]["text"].splitlines()))
            thing["used"] = [joined(split(text)) for at, text in enumerate(powers) if at in thing["used"]]
    view["lasting"] = []
    for one in msgspec.convert(view.pop("modifiers"), list[Modifier]):
        manual = one.source and view["cards"].get(things[one.source][1]["card"], {}).get("manual")
        with suppress(BadInput):
            lasting = shorthand.lasting(one, things[one.piece][0], shown, bool(manual))
            view["lasting"].append(msgspec.json.decode(msgspec.json.encode(lasting)))
    for effect in view["chain"] + view["waiting"]:
        link = effect["link"]
        if link["kind"] == "power":
            effect["text"] = joined(split(effect["text"]))  # as the referee now spells it
        if link["kind"] == "return" or (link["kind"] == "power" and ">>>" not in effect["text"]):
            link["kind"] = "trigger"
        effect["link"] = {
            k: link[k] for k in ("side", "kind", "card", "source", "id", "stage", "text") if k in link
        }
    return view


def _position_2(position: Data) -> Data:
    """A link that does not hold its meaning is in shorthand."""
    effects: list[Any] = [*position.get("chain", ()), *position.get("waiting", ())]
    for effect in () if position.get("steps") else effects:
        if not {"effect", "bound", "zone"} & effect["link"].keys() and effect["link"].get("source", 0) >= 0:
            effect["named"] = effect["link"]
            effect["link"] = {"side": 0, "kind": "do"}
    return position


def _pack_1() -> Data:
    return dict(json.loads(files("tablejudge.games.vs").joinpath("pack-1.json").read_bytes()))


UPGRADES = (Upgrade(state=_state_2, view=_view_2, position=_position_2, earlier_pack=_pack_1),)
