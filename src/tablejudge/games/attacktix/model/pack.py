"""The options and the pack, and the two together as the rules read them."""

from functools import lru_cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from tablejudge.core.errors import BadInput, either, quote
from tablejudge.core.lists import Catalogue, fold
from tablejudge.core.packs import Sourced
from tablejudge.games.attacktix.model.physics.scene import Build, Point, Weapon

SEATS = ("red", "blue", "green", "yellow")
CLOCKWISE = ("red", "green", "blue", "yellow")  # south, west, north, east (ATX-C38)
SLOTS = 26  # on the dial behind the window (ATX-04)

Power: TypeAlias = Literal[
    "Recover",
    "Rescue",
    "Rally",
    "Recruit",
    "Transform",
    "Vanquish",
    "Attackback",
    "Shootback",
    "Battle Cry",
    "Evade",
    "Stun",
    "Jam",
    "Capture",
    "Force Push",
]
Effect: TypeAlias = Literal[
    "Spinner", "Medic", "Overdrive", "Disguise", "Clamp", "Possess", "Rage", "Spider-Sense", "Energon"
]
Rank: TypeAlias = Literal["Warrior", "Leader", "Captain", "Trooper", "Specialist", "Mega"]
Edition: TypeAlias = Literal["black", "chrome", "gold", "silver", "exclusive"]
ACTIVE = ("Spinner", "Medic", "Overdrive")  # ATX-113
PASSIVE = ("Spider-Sense",)  # ATX-111; every other effect is an Action (ATX-110)

Label = Annotated[str, Meta(max_length=60)]
Squads = Annotated[dict[Label, Annotated[str, Meta(max_length=4000)]], Meta(max_length=40)]
Curve = Annotated[
    tuple[tuple[Annotated[float, Meta(ge=0, le=100)], Annotated[int, Meta(ge=0, le=100)]], ...],
    Meta(min_length=1, max_length=40),
]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    mode: Annotated[
        Literal["master", "quick", "equal", "flag"],
        Meta(
            title="Mode",
            description="Master Battle has powers and effects. Quick Battle (three figures each) and Equal"
            " Points have none. Flag is Capture the Flag.",
        ),
    ] = "master"
    players: Annotated[Literal[2, 3, 4], Meta(title="Players")] = 2
    points: Annotated[Literal[100, 200, 500], Meta(title="Points", description="For each squad.")] = 100
    tournament: Annotated[
        bool, Meta(title="Tournament limits", description="On gold, silver, exclusive and Mega figures.")
    ] = False
    small_table: Annotated[bool, Meta(title="Small table", description="30 tix across, not 36.")] = False
    case: Annotated[bool, Meta(title="Battle Case", description="Under the flag.")] = False
    turret: Annotated[bool, Meta(title="Turret", description="It appears when the flag is taken.")] = False
    youngest: Annotated[
        Literal["red", "blue", "green", "yellow"],
        Meta(title="Youngest player", description="Starts a Quick Battle."),
    ] = "red"
    rounds: Annotated[int, Meta(ge=1, le=200, title="Rounds", description="Then the game is judged.")] = 40
    toys: Annotated[
        bool, Meta(title="Real toys", description="Play on your own table, and tell the referee what falls.")
    ] = False


class Model(Sourced, frozen=True):
    """What is printed on a figure's base, and how the toy is made."""

    points: Annotated[int, Meta(ge=10, le=500, multiple_of=10)]
    speed: Annotated[int, Meta(ge=1, le=20)]
    rank: Rank = field(name="class")
    affiliation: Label = ""
    label: Label = ""
    """The name on the base, if it is not the figure's title in the pack."""
    number: Label = ""
    build: Label = "light"
    weapon: Label = ""
    power: Power | None = None
    on: Annotated[tuple[Label, ...], Meta(max_length=4)] = ()
    """The names, classes or affiliations that the power speaks of. With none, any figure will do."""
    count: Annotated[int, Meta(ge=1, le=4)] = 1
    whites: Annotated[int, Meta(ge=0, le=SLOTS - 1)] = 6
    effect: Effect | None = None
    needs: Label = ""
    """The name, class or affiliation that the effect speaks of."""
    flies: bool = False
    edition: Edition = "black"
    colour: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")] = "#b9bcc4"


class House(Struct, frozen=True, forbid_unknown_fields=True):
    """What the sources leave open (ATX-C21, ATX-C25, ATX-C27)."""

    stun_turns: Annotated[int, Meta(ge=1, le=5)]
    evade_turns: Annotated[int, Meta(ge=1, le=5)]
    jam_stops: Literal["launchers", "strikers", "both"]
    vanquish_from: Literal["play", "backup", "defeated"]
    recover_needs_room: bool
    spinner: Annotated[tuple[Annotated[int, Meta(ge=0, le=9)], ...], Meta(min_length=1, max_length=20)]
    medic_steps: Annotated[int, Meta(ge=1, le=12)]


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    figures: Annotated[dict[Label, Model], Meta(max_length=1000)]
    squads: Squads
    builds: dict[Label, Build]
    weapons: dict[Label, Weapon]
    house: House
    topple: dict[Label, dict[Label, Curve]]
    """By weapon and build: how often in 100 a well-aimed attack fells a lone figure, by range."""
    wind: dict[Label, dict[Label, Curve]]
    """The same for strikers at close range, by wind-up."""
    flag_squads: Squads = {}
    """What takes the place of a squad of the same name in Capture the Flag."""


_folded = lru_cache(maxsize=1_000)(fold)


class Kind:
    """A model, with all that it refers to looked up."""

    def __init__(self, title: str, model: Model, pack: Pack) -> None:
        for what, name, known in ("build", model.build, pack.builds), ("weapon", model.weapon, pack.weapons):
            if name not in known and (name or what == "build"):
                raise BadInput(f"pack: {quote(title)} has the {what} {quote(name)}; choose {either(known)}")
        self.title, self.model, self.jam_stops = title, model, pack.house.jam_stops
        self.build = pack.builds[model.build]
        self.weapon = pack.weapons.get(model.weapon)
        self.base, self.points = self.build.base, model.points
        self.labels = frozenset(
            {fold(model.label) or fold(title), fold(model.rank), fold(model.affiliation)} - {""}
        )

    def answers_to(self, labels: tuple[str, ...]) -> bool:
        """The whole name, class or affiliation must match, however typed (ATX-57, ATX-02, ATX-03)."""
        return not any(labels) or not self.labels.isdisjoint(map(_folded, labels))


class Rules:
    def __init__(self, settings: Settings, pack: Pack) -> None:
        self.settings, self.pack, self.house = settings, pack, pack.house
        self.mode, self.toys = settings.mode, settings.toys
        self.flag = self.mode == "flag"
        self.powers = self.mode in ("master", "flag")  # ATX-10, ATX-13, ATX-14, ATX-149
        self.seats = SEATS[: settings.players]
        self.clockwise = tuple(seat for seat in CLOCKWISE if seat in self.seats)
        if self.flag and (settings.players != 2 or settings.small_table):
            raise BadInput("Capture the Flag is for two players on the full table (ATX-131, ATX-135)")
        if (settings.case or settings.turret) and not self.flag:
            raise BadInput("the Battle Case and the turret belong to Capture the Flag; set the mode to flag")
        if settings.youngest not in self.seats:
            raise BadInput(f"the youngest player must be {either(self.seats)}")
        self.size = (
            30.0 if settings.small_table else 40.0 if self.mode == "quick" else 36.0
        )  # ATX-15, ATX-C04
        self.middle = self.size / 2
        self.centre = self.middle, self.middle  # where the flag starts (ATX-134)
        self.case: Point | None = (4.0, 0.8) if settings.case else None  # ATX-133, ATX-H04
        self.kinds = {title: Kind(title, model, pack) for title, model in pack.figures.items()}
        numbers = [(model.number, title) for title, model in pack.figures.items() if model.number]
        self.catalogue = Catalogue(self.kinds.items(), numbers)
        for name, weapon in pack.weapons.items():
            if weapon.strikes and weapon.reach < 1:
                raise BadInput(f"pack: the striker {quote(name)} needs a reach of at least 1")
            for build in pack.builds:
                tables = (pack.topple, pack.wind) if weapon.strikes else (pack.topple,)
                if any(build not in table.get(name, ()) for table in tables):
                    raise BadInput(
                        f"pack: the topple table has nothing for {quote(name)} against {quote(build)}; make"
                        " one with: python -m tablejudge.games.attacktix.calibrate YOUR_PACK.toml"
                    )
