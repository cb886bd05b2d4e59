"""`tablehost play`."""

import contextlib
import queue
import signal
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from host.cli.awake import staying_awake
from host.cli.libraries import require_libraries
from host.errors import UserError

if TYPE_CHECKING:
    from host.settings import Settings
    from host.table.table import Table

PackFiles = Annotated[
    list[Path] | None,
    typer.Option("--pack", metavar="FILE", help="Use this pack in place of the built-in content of its kinds."),
]
ConfigFile = Annotated[Path | None, typer.Option("--config", metavar="FILE", help="Settings to use over your own.")]


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="in-or-out, spit-it-out, pass-out or scores.")
    ] = None,
    players: Annotated[str | None, typer.Option(metavar="Ann,Ben", help="Names, clockwise round the table.")] = None,
    teams: Annotated[str | None, typer.Option(metavar="Ann,Ben/Cy,Di", help="Teams, or partners in Pass-Out.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Make the shuffles and dice repeatable.")] = None,
    pack: PackFiles = None,
    start_with: Annotated[
        str | None, typer.Option(metavar="ID", help="The first category or challenge, or a score sheet.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue the latest unfinished game.")] = False,
    text: Annotated[bool, typer.Option("--text", help="Type instead of speaking. Needs no models.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON event a line.")] = False,
    screen: Annotated[bool, typer.Option("--screen", help="Serve a page for a TV or tablet.")] = False,
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="The page's port.")] = None,
    config: ConfigFile = None,
) -> None:
    """Host a game. The host asks aloud for whatever you leave out."""
    from host.cli.output import JsonLines, Terminal, warn
    from host.games.hosted import GAMES
    from host.packs.library import load_library
    from host.paths import home_folder
    from host.session.request import Request
    from host.settings import load_settings
    from host.table.table import Table

    if game is not None and game not in GAMES:
        raise UserError(f"There is no game {game!r}. Choose one of {', '.join(GAMES)}.")
    if port is not None and not screen:
        raise UserError("--port is the port of the page, so it needs --screen.")
    if resume and (players or teams or start_with):
        raise UserError("--resume continues a saved game as it was, so it takes no --players, --teams or --start-with.")
    names = _names(players, "--players") if players is not None else ()
    sides = tuple(_names(team, "--teams") for team in teams.split("/")) if teams is not None else ()
    if names and sides and sorted(names) != sorted(name for side in sides for name in side):
        raise UserError("--players and --teams name different people. --teams alone is enough.")
    settings = load_settings(config)
    request = Request(game, names, sides, start_with, resume)
    watcher = JsonLines() if as_json else Terminal()
    table = Table(request, settings, load_library(pack or [], warn), home_folder(), [watcher], warn, seed)
    inbox: queue.Queue[str] = queue.Queue()
    # Either saves and leaves, even where a shell has started the host in the background, deaf to Ctrl-C.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.default_int_handler)
    with contextlib.ExitStack() as stack:
        stack.callback(table.leave)
        stack.enter_context(contextlib.suppress(KeyboardInterrupt))
        if screen:
            from host.screen.server import serving

            chosen_port = settings.screen.port if port is None else port
            table.watchers.append(stack.enter_context(serving(chosen_port, settings.screen.home_network, inbox, warn)))
        if screen or not text:
            stack.enter_context(staying_awake(display=screen))
        _run(table, settings, inbox, text)


def _names(listed: str, flag: str) -> tuple[str, ...]:
    names = tuple(" ".join(name.split()) for name in listed.split(","))
    if not all(names):
        raise UserError(f"{flag} has an empty name. Part names with commas, and teams with a slash: Ann,Ben/Cy,Di.")
    return names


def _run(table: "Table", settings: "Settings", inbox: "queue.Queue[str]", text: bool) -> None:
    from host.audio.problems import NoMicrophone
    from host.cli.output import warn
    from host.table.table import Piped
    from host.table.typed import play_typed

    at_a_terminal = sys.stdin is not None and sys.stdin.isatty()
    keyboard = threading.Thread(target=_read_keyboard, args=(inbox, str if at_a_terminal else Piped), daemon=True)
    if text or at_a_terminal:
        keyboard.start()
    if not text:
        require_libraries()
        try:
            from host.table.live.loop import play_live

            play_live(table, settings, inbox, warn, attended=at_a_terminal)
            return
        except NoMicrophone as problem:
            warn(f"{str(problem).rstrip('.')}. Going on with typed input.")
        if not at_a_terminal:
            keyboard.start()
    play_typed(table, inbox, lambda: not keyboard.is_alive(), warn, real_time=at_a_terminal)


def _read_keyboard(inbox: "queue.Queue[str]", kind: type[str]) -> None:
    # Unbuffered, because Python cannot shut down while a thread holds the lock of sys.stdin's buffer.
    with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
        for line in keyboard:
            inbox.put(kind(line.decode(errors="replace").lstrip("\ufeff")))
