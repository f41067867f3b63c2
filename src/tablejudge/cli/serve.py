"""`tablejudge serve`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tablejudge.cli.output import Pack, say, say_qr_code

PORT = 8642

Data = Annotated[Path | None, typer.Option(help="Where tables are kept. [default: your data folder]")]


def data_folder(given: Path | None) -> Path:
    import platformdirs

    return given or platformdirs.user_data_path("tablejudge")


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = PORT,
    data: Data = None,
    browser: Annotated[bool, typer.Option(help="Open the home page.")] = True,
    lan: Annotated[bool, typer.Option("--lan", help="Let others on your network in.")] = False,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    public_url: Annotated[str | None, typer.Option(help="The address of a proxy or tunnel to here.")] = None,
    pack: Pack = None,
    pace: Annotated[float, typer.Option(min=0, max=10, help="Seconds between a bot's visible steps.")] = 0.45,
) -> None:
    """Host tables, and play in the browser."""
    import os
    import tempfile
    import threading
    import webbrowser

    from tablejudge.competition.competition import Competition
    from tablejudge.competition.routes import router
    from tablejudge.core.rows import shortened
    from tablejudge.host.host import Host
    from tablejudge.host.http import server
    from tablejudge.host.http.app import application
    from tablejudge.host.workers import fill_caches
    from tablejudge.match.disk.cache import cache_folder
    from tablejudge.match.setup import read_pack

    if not (os.environ.get("NUMBA_CACHE_DIR") or cache_folder("numba")):  # or each worker would compile anew
        scratch = tempfile.TemporaryDirectory(prefix="tablejudge-", ignore_cleanup_errors=True)
        os.environ["NUMBA_CACHE_DIR"] = scratch.name
    interface = "0.0.0.0" if lan else host
    listener = server.listen(interface, port)
    port = listener.getsockname()[1]
    address = server.address_for(interface, port, public_url)
    tables = Host(data_folder(data), read_pack(pack) if pack else {}, pace, address.url, [Competition])
    app = application(tables, address, router())

    here = server.address_for("127.0.0.1" if interface in ("0.0.0.0", "::") else interface, port, None).url
    say(f"Tablejudge is at {here}", bold=True)
    if address.url != here:
        say(f"Others reach it at {address.url}", bold=True)
    if lan:
        say_qr_code(address.url)
    say(f"Tables are kept in {tables.store.path}. Press Ctrl-C to stop.")
    for game, setup in tables.packs.items():
        say(f"Every new table of {game} uses your pack:")
        for line in shortened(list(setup.custom)):
            say(f"  {line}")
    if tables.mail:
        say(
            f'Mail goes through {tables.mail.mailbox.address}. "tablejudge operator" gives your private link.'
        )
        if not address.shared:
            say("Links in mail will work on this computer only; see --public-url.", colour="yellow")
    if browser:
        page = f"{here}#/operator/{tables.operator_key}" if tables.outboxes else here
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
    else:
        fill_caches()
    with suppress(KeyboardInterrupt):
        server.run(app, listener)
