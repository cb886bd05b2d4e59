"""`tablehost setup`."""

import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from host.cli.libraries import require_libraries


def setup(
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="Settings to lay over the defaults.")] = None,
) -> None:
    """Fetch the speech models that the settings use. After this, play needs no network."""
    require_libraries()
    from host.models.catalogue import missing_models, model_folder, vosk_folder
    from host.paths import models_folder
    from host.settings import load_settings
    from host.table.meaning import prepare_meaning

    settings = load_settings(config)
    # All of this goes to standard error, so that it can run ahead of `play --json`.
    if missing := missing_models(settings):
        from host.models.fetching import bytes_to_fetch, fetch

        sizes = [bytes_to_fetch(model, model_folder(model, settings)) for model in missing]
        print(f"{_megabytes(sum(sizes))} to download. If it is cut off, run this again to go on.", file=sys.stderr)
        for model, size in zip(missing, sizes, strict=True):
            print(f"Fetching {model.name}, {_megabytes(size)} (licence: {model.licence})", file=sys.stderr, flush=True)
            fetch(model, model_folder(model, settings))
    prepare_meaning(settings)
    if settings.hearing.engine == "vosk":
        print(f"Vosk will use {vosk_folder(settings)}.", file=sys.stderr)
    print(f"The models are ready in {models_folder(settings.models.folder)}.", file=sys.stderr)


def _megabytes(size: int) -> str:
    return f"{math.ceil(size / 1e6):,} MB"
