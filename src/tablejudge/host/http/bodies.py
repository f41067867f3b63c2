"""What requests hold and answers give. The client's types are generated from these."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, field

from tablejudge.core.events import Seat
from tablejudge.core.game import Standing
from tablejudge.core.lists import MAX_LIST
from tablejudge.host.correspondence.state import Clock
from tablejudge.host.players.offers import Offer
from tablejudge.host.tables.reports import Player
from tablejudge.match.start_position import StartPosition

Short: TypeAlias = Annotated[str, Meta(max_length=100)]
Name: TypeAlias = Annotated[str, Meta(max_length=40)]
Mail: TypeAlias = Annotated[str, Meta(max_length=254)]
Text: TypeAlias = Annotated[str, Meta(max_length=MAX_LIST)]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Setting(Struct, frozen=True):
    """One of a game's options, as a form shows it."""

    name: str
    title: str
    description: str
    default: Any
    choices: list[Any]
    least: int | None
    most: int | None


class GameCard(Struct, frozen=True):
    name: str
    title: str
    blurb: str
    settings: list[Setting]
    standing_orders: list[Standing]
    list_name: str
    version: int
    has_pictures: bool


class Lobby(Struct, frozen=True):
    games: list[GameCard]
    bots: list[str]
    url: str
    shared: bool
    mail: bool
    closed: bool
    """Whether a new profile needs the operator's invitation."""


class NewTable(Body, frozen=True):
    game: Short
    options: dict[str, Any] = field(default_factory=dict)
    seats: dict[Short, Short] = field(default_factory=dict)
    name: Name = ""
    pack: Annotated[dict[Short, str], Meta(max_length=100)] = field(default_factory=dict)
    clock: Clock | None = None
    library: Annotated[list[Short], Meta(max_length=1_000)] = field(default_factory=list)
    """The ids of the caller's card lists, figures, maps and packs to play with."""
    note: Annotated[str, Meta(max_length=200)] = ""
    live: bool = False
    rated: bool = False


class Terms(Struct, frozen=True):
    """What a table is played with."""

    game: str
    options: dict[str, Any]
    seats: tuple[Seat, ...]
    custom: tuple[str, ...]
    choices: dict[str, list[str]]
    """For options that name something in the pack."""


class Seated(Struct, frozen=True):
    id: str
    token: str
    invites: dict[Seat, str]


class Claim(Body, frozen=True):
    name: Name = ""
    nonce: Annotated[str, Meta(min_length=16, max_length=100)] | None = None


class Invitation(Struct, frozen=True):
    terms: Terms
    custom_position: bool
    players: dict[Seat, Player]
    seat: Seat
    claimed: bool
    clock: Clock | None
    title: str
    """A competition's, whose invites are each for someone by `name`."""
    name: str
    position: StartPosition | None
    """The custom position, until the seat is taken."""
    offer: Offer | None


class Particulars(Struct, frozen=True):
    terms: Terms
    watch: str
    own: str
    """A link that gives whatever the caller can do at this table."""
    invites: dict[Seat, str]
    """The links that have not been taken, for whoever made the table."""
    clock: Clock | None


class Draft(Body, frozen=True):
    seat: Short
    order: Text | dict[str, Any]
    """As data, it is for the game's `Screen` to spell."""
    decision: Short | None = None


class Order(Body, frozen=True):
    seat: Short
    decision: Short
    order: Text


class Chat(Body, frozen=True):
    seat: Short
    text: Annotated[str, Meta(max_length=500)]
    team: bool = False


class DeletionRequest(Body, frozen=True):
    wanted: bool = True


class Tokens(Body, frozen=True):
    tokens: Annotated[dict[Short, Short], Meta(max_length=500)]


class Notices(Body, frozen=True):
    address: Mail
    zone: Short = "UTC"
    stopped: bool = False


class PendingApproval(Struct, frozen=True):
    table: str
    title: str
    addresses: list[str]


class Undelivered(Struct, frozen=True):
    table: str
    title: str
    address: str
    reason: str


class OperatorReport(Struct, frozen=True):
    mailbox: str
    faults: list[str]
    applicants: list[PendingApproval]
    troubles: dict[str, str]
    """What is wrong with each table that is damaged, or whose bot cannot move."""
    undelivered: list[Undelivered]


class Approval(Body, frozen=True):
    table: Short
    addresses: Annotated[list[Mail], Meta(max_length=500)]
    allowed: bool = True
