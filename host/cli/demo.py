"""`tablehost demo`."""

from pathlib import Path
from typing import Annotated

import typer

from host.cli.libraries import require_libraries


def demo(
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a WAV, FLAC, Ogg or MP3 file instead of playing aloud.")
    ] = None,
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="Settings to use over your own.")] = None,
) -> None:
    """Hear synthetic players try each game, through the real recogniser. Needs no microphone."""
    require_libraries()
    from host.cli.demo_output import perform, write
    from host.cli.demo_scenes import stretches
    from host.cli.output import warn
    from host.settings import load_settings

    settings = load_settings(config)
    if out:
        write(stretches(settings, warn), out)
    else:
        perform(stretches(settings, warn), settings.audio.speaker, warn)
