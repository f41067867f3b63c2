"""The web application: the API under /api, and the client beside it."""

import asyncio
import mimetypes
from pathlib import Path

from litestar import Litestar, Router
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.static_files import create_static_files_router
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from tablejudge.core.text import MAX_TEXT
from tablejudge.host.host import Host
from tablejudge.host.http import desk, live, opening, play, screens, slow
from tablejudge.host.http.address import Address
from tablejudge.host.http.admission import admit, until_signed_out
from tablejudge.host.http.guard import answer_error, guarded
from tablejudge.host.http.players import (
    library,
    list_builder,
    me,
    offers,
    operator_players,
    pictures,
    your_tables,
)

CLIENT = Path(__file__).parent / "client"
PIECE = 50_000


def _in_pieces(app: ASGIApp) -> ASGIApp:
    """A large answer is compressed a piece at a time, so that other requests are served in between."""

    async def middleware(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_in_pieces(message: Message) -> None:
            if message["type"] == "http.response.body" and len(body := message["body"]) > PIECE:
                for start in range(0, len(body), PIECE):
                    await send({**message, "body": body[start : start + PIECE], "more_body": True})
                    await asyncio.sleep(0)
                message["body"] = b""
            await send(message)

        await app(scope, receive, send_in_pieces)

    return middleware


def application(host: Host, address: Address, *more: Router) -> ASGIApp:
    at_table = Router("/tables/{table_id:str}", route_handlers=[*play.ROUTES, live.live, slow.notices])
    api = Router(
        "/api",
        route_handlers=[
            *opening.ROUTES,
            *me.ROUTES,
            *list_builder.ROUTES,
            *offers.ROUTES,
            *your_tables.ROUTES,
            *operator_players.ROUTES,
            *pictures.ROUTES,
            *slow.ROUTES,
            *more,
            desk.ROUTER,
            library.ROUTER,
            screens.tool,
            at_table,
        ],
        guards=[admit],
    )
    # Python's own types overrule the machine's: Windows may call ".js" text/plain, which no browser runs.
    for suffix, media_type in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(media_type, suffix)
    client = create_static_files_router("/", [CLIENT], html_mode=True)
    app = Litestar(
        [api, client],
        state=State({"host": host, "address": address}),
        on_startup=[host.start],
        on_shutdown=[host.stop],
        exception_handlers={Exception: answer_error},
        request_max_body_size=MAX_TEXT,
        compression_config=CompressionConfig(
            "gzip", minimum_size=4_000, gzip_compress_level=4, exclude=["/live$", "/me/download$"]
        ),
        openapi_config=OpenAPIConfig(
            "Tablejudge", "1", path="/api/schema", render_plugins=[JsonRenderPlugin()]
        ),
        middleware=[_in_pieces, until_signed_out],
        logging_config=None,
    )
    return guarded(app, address)
