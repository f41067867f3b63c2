"""Printing, and the options that several commands share."""

import io
import re
import shutil
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from tablejudge.core.errors import BadInput, Refusal, quote

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Pack = Annotated[
    Path | None, typer.Option(help="A TOML file of your own values and content, or a folder of them.")
]
Settings = Annotated[
    list[str] | None, typer.Option("--option", "-o", metavar="NAME=VALUE", help="A game option.")
]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def escape_unprintable() -> None:
    """Print what the output's encoding lacks, as a pipe on Windows lacks most letters, as an escape."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(text: str = "", *, bold: bool = False, colour: str | None = None, err: bool = False) -> None:
    """Print text that may hold users' words, which must not reach the terminal as commands."""
    typer.secho(_CONTROL.sub(" ", text), bold=bold or None, fg=colour, err=err)


def heading(text: str) -> str:
    return typer.style(text, bold=True)


def wrapped(text: str, indent: int = 0) -> str:
    width, margin = min(shutil.get_terminal_size().columns, 100), " " * indent
    lines = (
        textwrap.fill(line, width, initial_indent=margin, subsequent_indent=margin)
        for line in text.splitlines()
    )
    return "\n".join(lines)


def say_wrapped(text: str, indent: int = 0) -> None:
    if text:
        say(wrapped(text, indent))


def say_notes(notes: list[str], about: str = "") -> None:
    """What a reader did not use. It goes to standard error, so that it is seen beside --json too."""
    for note in notes:
        say(f"{about}: {note}" if about else note, colour="yellow", err=True)


def say_json(data: object) -> None:
    typer.echo(msgspec.json.format(msgspec.json.encode(data)))


def say_qr_code(text: str) -> None:
    """In half blocks or, where the encoding has none, in coloured spaces at twice the size."""
    import segno

    blocks = "\u2580\u2584\u2588"
    compact = len(blocks.encode(sys.stdout.encoding, "ignore").decode(sys.stdout.encoding)) == len(blocks)
    segno.make(text, micro=False).terminal(sys.stdout, border=2, compact=compact)


def complain(error: Exception) -> None:
    say(f"{'Refused' if isinstance(error, Refusal) else 'Error'}: {error}", colour="red", err=True)


def pairs(given: list[str] | None) -> dict[str, str]:
    """Repeated NAME=VALUE arguments."""
    for text in given or ():
        if "=" not in text:
            raise BadInput(f"{quote(text)} should be NAME=VALUE")
    return {
        name.strip().lower(): value.strip() for name, value in (text.split("=", 1) for text in given or ())
    }
