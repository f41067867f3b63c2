"""The `tablejudge` command. Each command imports what it needs when it runs, so that all start quickly."""

import atexit
import gc
import sys

import typer

from tablejudge.cli import card_text, club, collection, desk, lab, mail, matches, serve
from tablejudge.cli.output import complain, escape_unprintable
from tablejudge.core.errors import BadInput, Refusal

app = typer.Typer(
    help="A referee for tabletop games that have no judge left to ask.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(matches.new)
app.command(context_settings={"ignore_unknown_options": True})(matches.order)
app.command()(matches.show)
app.command()(desk.rules)
app.command()(desk.judge)
app.command()(desk.check)
app.command("import")(collection.import_cards)
app.command()(card_text.card)
app.command()(card_text.coverage)
app.command()(lab.simulate)
app.command()(lab.replay)
app.command()(club.pilot)
app.command()(club.teams)
app.command()(mail.mail_check)
app.command()(mail.mail_login)
app.command()(club.operator)
app.command()(club.organiser)
app.command()(club.backup)


def main() -> None:
    atexit.register(gc.freeze)  # or the last collection takes longer than most commands
    gc.set_threshold(500_000)  # a large pack is many small objects, none of them garbage
    escape_unprintable()
    try:
        app()
    except (BadInput, Refusal, OSError) as error:
        complain(error)
        sys.exit(1 if isinstance(error, Refusal) else 2)
