"""Routes for a player's own profile, and for signing in to one."""

from typing import Annotated

import segno
from litestar import Response, get, post
from litestar.response import Stream
from msgspec import Meta, Struct

from tablejudge.core.errors import BadInput, quote
from tablejudge.host.http.bodies import Body, Mail, Name, Short, Tokens
from tablejudge.host.http.context import Call, address_of, bearer, host_of, player_if_any, player_of
from tablejudge.host.http.cookie import cookie, device_token
from tablejudge.host.http.slow import from_operator
from tablejudge.host.players.names import name_key
from tablejudge.host.players.profiles import Player
from tablejudge.host.profiles.devices import MAX_DEVICES, Device
from tablejudge.host.profiles.download import zipped
from tablejudge.host.profiles.links import SECONDS, LinkKind, cancelling, links_of, new_link
from tablejudge.host.profiles.profiles import LinkOffer
from tablejudge.host.profiles.seats import adopt
from tablejudge.host.storage import schema


class Me(Struct, frozen=True):
    id: str
    name: str
    named: bool
    """Whether they chose the name."""
    recoverable: bool
    """Whether there is a way in besides this device."""


class Profile(Struct, frozen=True):
    devices: list[Device]
    recovery_link: bool
    """Whether there is one. The host cannot show it again."""
    address: str
    unconfirmed_address: str


class NewLink(Struct, frozen=True):
    link: str
    qr_code: str
    """An image, as a data URL."""
    seconds: float | None


class SignedIn(Struct, frozen=True):
    me: Me
    tokens: dict[str, str]
    """For the seats that a merge could not move, since both profiles sat at that table."""


class Naming(Body, frozen=True):
    name: Name = ""


class SignIn(Naming, frozen=True):
    merge: bool = False


class SignOut(Body, frozen=True):
    devices: Annotated[list[Short], Meta(max_length=MAX_DEVICES)]


class MailAddress(Body, frozen=True):
    address: Mail


async def _me(request: Call, player: Player) -> Me:
    host = host_of(request)
    row = await host.directory.row(player.id)
    return Me(row.id, row.name, row.named, await host.profiles.is_recoverable(row.id))


async def made_link(request: Call, kind: LinkKind, player: str | None) -> NewLink:
    code, writes = new_link(kind, player)
    await host_of(request).store.write(writes)
    link = address_of(request).link("sign-in", code)
    picture = await host_of(request).services.threads.run(segno.make_qr, link)
    return NewLink(link, picture.svg_data_uri(light="white", omitsize=True), SECONDS.get(kind))


@get("/me")
async def read_me(request: Call) -> Response[Me | None]:
    """Null for a browser with no profile. It makes none, and renews the cookie."""
    if player := await player_if_any(request):
        return Response(await _me(request, player), cookies=[cookie(request, device_token(request))])
    return Response(None)


@post("/me", status_code=200)
async def make_me(request: Call, data: Naming | None = None) -> Response[Me]:
    """Make a profile, unless this browser has one. A name, if given, becomes the player's."""
    profiles, name = host_of(request).profiles, data.name.strip() if data else ""
    player, token = await player_if_any(request), device_token(request)
    if player is None:
        user_agent = request.headers.get("user-agent", "")
        player, token = await profiles.create(name, user_agent, from_operator(request))
    elif name and name != player.name:
        player = await profiles.rename(player, name)
    return Response(await _me(request, player), cookies=[cookie(request, token)])


@get("/me/profile")
async def read_profile(request: Call) -> Profile:
    host, player = host_of(request), await player_of(request)
    devices = await host.profiles.devices.of(player.id, device_token(request))
    links, row = await links_of(host.store, player.id), await host.directory.row(player.id)
    unconfirmed = links["address"].address if "address" in links else ""
    return Profile(devices, "recovery" in links, row.address or "", unconfirmed)


@post("/me/seats", status_code=200)
async def keep_seats(request: Call, data: Tokens) -> list[str]:
    """Move seats into the profile. It answers with the tables whose tokens are no longer needed."""
    return await adopt(host_of(request).cache, await player_of(request), data.tokens)


@post("/me/device-link")
async def device_link(request: Call) -> NewLink:
    return await made_link(request, "device", (await player_of(request)).id)


@post("/me/recovery-link")
async def recovery_link(request: Call) -> NewLink:
    """It replaces any earlier one."""
    return await made_link(request, "recovery", (await player_of(request)).id)


@post("/me/address", status_code=204)
async def set_address(request: Call, data: MailAddress) -> None:
    await host_of(request).profiles.addresses.set(await player_of(request), data.address)


@post("/me/sign-out", status_code=204)
async def sign_out(request: Call, data: SignOut) -> None:
    """A link for another device that is still unused is cancelled too."""
    host, player = host_of(request), await player_of(request)
    await host.store.write([cancelling(player.id, "device")])
    await host.profiles.devices.sign_out(player.id, schema.devices.c.token.in_(data.devices))


@get("/me/download", media_type="application/zip")
async def download(request: Call) -> Stream:
    pieces = zipped(host_of(request).cache, host_of(request).library, (await player_of(request)).id)
    return Stream(pieces, headers={"Content-Disposition": 'attachment; filename="tablejudge.zip"'})


@post("/me/deletion", status_code=204)
async def delete_me(request: Call, data: Naming) -> Response[None]:
    """The request gives the player's name, so that nobody deletes another profile than they meant."""
    player = await player_of(request)
    if name_key(data.name) != name_key(player.name):
        raise BadInput(f"to delete this profile, give its name, {quote(player.name)}")
    await host_of(request).profiles.delete(player.id)
    return Response(None, cookies=[cookie(request, "")])


@get("/sign-in")
async def read_link(request: Call) -> LinkOffer:
    """What a link would do. Its code is the bearer token, and reading it uses nothing up."""
    return await host_of(request).profiles.offer(bearer(request), await player_if_any(request))


@post("/sign-in", status_code=200)
async def sign_in(request: Call, data: SignIn) -> Response[SignedIn]:
    """`merge` brings along all of the profile that this browser had. `name` is for an invitation."""
    player, token, spare = await host_of(request).profiles.sign_in(
        bearer(request), device_token(request), request.headers.get("user-agent", ""), data.merge, data.name
    )
    return Response(SignedIn(await _me(request, player), spare), cookies=[cookie(request, token)])


@post("/sign-in/address", status_code=204)
async def confirm_address(request: Call) -> None:
    await host_of(request).profiles.confirm_address(bearer(request))


@post("/sign-in/mail", status_code=204)
async def mail_links(request: Call, data: MailAddress) -> None:
    await host_of(request).profiles.addresses.send_links(data.address)


ROUTES = [
    read_me,
    make_me,
    read_profile,
    keep_seats,
    device_link,
    recovery_link,
    set_address,
    sign_out,
    download,
    delete_me,
    read_link,
    sign_in,
    confirm_address,
    mail_links,
]
