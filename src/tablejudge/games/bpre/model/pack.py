"""The options and the pack, and the two together as the rules read them."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.lists import fold
from tablejudge.core.packs import Sourced
from tablejudge.games.bpre.model.mission import Mission, Name, pieces

Need: TypeAlias = Annotated[int, Meta(ge=1, le=30)]
Reach: TypeAlias = Annotated[float, Meta(ge=0, le=100)]
Text: TypeAlias = Annotated[str, Meta(max_length=400)]
Rolls: TypeAlias = Annotated[int, Meta(ge=1, le=10)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    mission: Annotated[
        str,
        Meta(
            title="Mission",
            description="Your own maps come last.",
            extra_json_schema={"enum": ["Compound Raid", "Two Lines", "Dead Air"]},
        ),
    ] = "Compound Raid"
    atmospherics: Annotated[
        Literal["clear", "high wind", "dust storm"],
        Meta(title="Atmospherics", description="Wind scatters Fires cards. Dust bars them and cuts sight."),
    ] = "clear"
    direct_fire: Annotated[
        Literal["per roll", "per die"],
        Meta(title="Direct Fire +1", description="The sources differ on this."),
    ] = "per roll"
    sealed: Annotated[
        bool,
        Meta(title="Sealed cards", description="For slow play: cards in one window count as simultaneous."),
    ] = False


class Profile(Sourced, frozen=True):
    """A unit card. `hit` is what it needs in clear and obstructed sight, for each band of `ranges`."""

    faction: Name
    cost: Annotated[int, Meta(ge=1, le=500)]
    move: Annotated[float, Meta(ge=0, le=12)]
    hit: Annotated[tuple[tuple[Need, Need], ...], Meta(min_length=1, max_length=6)]
    ranges: Annotated[tuple[Reach, ...], Meta(max_length=5)] = (6, 18)
    save: Annotated[int, Meta(ge=0, le=30)] = 0
    rolls: Rolls = 1
    crewed_rolls: Rolls = 1
    attributes: Annotated[tuple[Name, ...], Meta(max_length=12)] = ()
    fires: Annotated[tuple[Name, ...], Meta(max_length=4)] = ()
    limited: bool = False

    def need(self, inches: float, sight: int) -> int | None:
        band = sum(inches > limit for limit in self.ranges)
        return self.hit[band][sight] if band < len(self.hit) else None


class Card(Sourced, frozen=True):
    """`amount` is its modifier, its inches, its number of targets or the roll that it needs."""

    kind: Literal["intervention", "special", "fires", "phase line"]
    text: Text
    faction: str = ""
    amount: Annotated[int, Meta(ge=-20, le=20)] = 0
    points: Annotated[int, Meta(ge=0, le=12)] = 1
    radius: Annotated[float, Meta(ge=0, le=12)] = 0.0
    scatter: Annotated[float, Meta(ge=0, le=12)] = 0.0


class Numbers(Sourced, frozen=True):
    door: Reach
    breach: Reach
    climb: Need
    throw: Reach
    burst: Annotated[float, Meta(ge=0, le=12)]
    frag_scatter: Annotated[float, Meta(ge=0, le=12)]
    finishing: Reach
    reaction: Annotated[int, Meta(ge=-20, le=0)]
    marksman: Annotated[int, Meta(ge=-20, le=0)]
    initiative: Reach
    pointman: Reach
    salvo: Reach
    launcher: Reach
    launcher_scatter: Annotated[float, Meta(ge=0, le=12)]
    jammers: Reach
    jammed: Need
    dust: Reach
    wind: Annotated[float, Meta(ge=0, le=12)]
    forward: Reach


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    numbers: Numbers
    attributes: dict[str, Text]
    units: dict[Name, Profile]
    cards: dict[Name, Card]
    missions: Annotated[dict[Name, Mission], Meta(max_length=40)]
    forces: dict[Name, Annotated[str, Meta(max_length=4000)]]


class Rules:
    def __init__(self, settings: Settings, pack: Pack) -> None:
        self.settings, self.pack = settings, pack
        self.numbers, self.units, self.cards = pack.numbers, pack.units, pack.cards
        fires = [name for name, card in pack.cards.items() if card.kind == "fires"]
        for name, profile in pack.units.items():
            for key, known in (("attributes", list(pack.attributes)), ("fires", fires)):
                if stray := [item for item in getattr(profile, key) if item not in known]:
                    raise BadInput(f"pack: {quote(stray[0])} is not among the {key}", f"units.{name}.{key}")
        self.attributes = {name: frozenset(profile.attributes) for name, profile in pack.units.items()}
        terrain = {name: pieces(name, mission) for name, mission in pack.missions.items()}
        self.name = next((name for name in terrain if fold(name) == fold(settings.mission)), "")
        if not self.name:
            raise BadInput(f"the option mission is {either(terrain)}, not {quote(settings.mission)}")
        self.mission, self.pieces = pack.missions[self.name], terrain[self.name]
        self.doors = {piece.name: piece.line for piece in self.pieces if piece.name}
        self.horizon = self.numbers.dust if settings.atmospherics == "dust storm" else 1000.0

    def cards_of(self, kind: str, factions: set[str]) -> list[str]:
        """The cards of a kind that a force of these factions may take."""
        return [
            n for n, c in self.cards.items() if c.kind == kind and (not c.faction or c.faction in factions)
        ]
