"""The `tablehost` command. Heavy parts are imported by the commands that use them, to keep start-up quick."""

import io
import os
import sys
from typing import Annotated

import typer

from host.cli import packs
from host.cli.demo import demo
from host.cli.doctor import doctor
from host.cli.history import history
from host.cli.judge import judge
from host.cli.libraries import cannot_load
from host.cli.output import warn
from host.cli.play import play
from host.cli.setup import setup
from host.errors import UserError

_EXAMPLES = """\b
Examples:
  tablehost
  tablehost play in-or-out --players Ann,Ben,Cy
  tablehost play spit-it-out --teams Ann,Ben/Cy,Di --screen
  tablehost play scores --players Ann,Ben --text
  tablehost judge turn.wav --challenge countries
  tablehost packs import quiz.xlsx --out quiz.toml
"""
_PLAY_EXAMPLES = """\b
Examples:
  tablehost play
  tablehost play pass-out --players Ann,Ben,Cy,Di --screen
  tablehost play in-or-out --pack quiz.toml --start-with planets
  tablehost play --resume
"""

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False, epilog=_EXAMPLES)
app.command(epilog=_PLAY_EXAMPLES)(play)
for command in (judge, history, setup, doctor, demo):
    app.command()(command)
app.add_typer(packs.app, name="packs")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tablehost {version('tablehost')}")
        raise typer.Exit


@app.callback()
def _tablehost(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """An offline voice host for party games. With no command, it plays."""


def run() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot show is no reason to stop a game.
        sys.stdout.reconfigure(errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--help", "--version")):
        arguments = ["play", *arguments]
    try:
        app(arguments, prog_name="tablehost")
    except UserError as error:
        warn(str(error))
        sys.exit(2)
    except OSError as error:
        warn(f"Cannot {f'use {error.filename}' if error.filename else 'write the output'}: {error.strerror or error}.")
        # Or Python would try once more to write what is left, and fail with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(2)
    except ImportError as error:
        warn(str(cannot_load(error.name or "A library", str(error))))
        sys.exit(2)
