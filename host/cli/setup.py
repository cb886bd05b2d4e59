"""`tablehost setup`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer


def setup(
    config: Annotated[Path | None, typer.Option(metavar="FILE", help="Settings to lay over the defaults.")] = None,
) -> None:
    """Fetch the speech models that the settings use. After this, play needs no network."""
    from host.models.catalogue import missing_models, model_folder, vosk_folder
    from host.paths import models_folder
    from host.settings import load_settings
    from host.table.meaning import prepare_meaning

    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    settings = load_settings(config)
    # All of this goes to standard error, so that it can run ahead of `play --json`.
    for model in missing_models(settings):
        from host.models.fetching import fetch

        print(f"Fetching {model.name} (licence: {model.licence})", file=sys.stderr, flush=True)
        fetch(model, model_folder(model, settings))
    prepare_meaning(settings)
    if settings.hearing.engine == "vosk":
        print(f"Vosk will use {vosk_folder(settings)}.", file=sys.stderr)
    print(f"The models are ready in {models_folder(settings.models.folder)}.", file=sys.stderr)
