"""The meaning layer of understanding, where its model is installed. It is loaded when it is first needed."""

import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from host.language.understanding import Meaning
from host.models.catalogue import ENCODER, catalogue, is_installed, model_folder
from host.session.said import LOBBY
from host.settings import Settings

FITTED = "fitted-examples.npz"


def open_meaning(settings: Settings) -> Meaning | None:
    model = catalogue()[ENCODER]
    folder = model_folder(model, settings)
    return _Deferred(folder) if is_installed(model, folder) else None


def prepare_meaning(settings: Settings) -> None:
    """Do the loading now, and the fitting if it is due, so that no sentence has to wait for them."""
    if meaning := open_meaning(settings):
        meaning.weigh("hello", LOBBY)


class _Deferred:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def weigh(self, text: str, scope: str) -> Mapping[str, float]:
        return _loaded(self._folder).weigh(text, scope)

    def likeness(self, one: str, other: str) -> float:
        return _loaded(self._folder).likeness(one, other)


@cache
def _loaded(folder: Path) -> Meaning:
    from host.language.meaning import ExampleMeaning

    notice = "Learning how people put things. This takes a few minutes, once."
    return ExampleMeaning(folder, folder.with_name(FITTED), lambda: print(notice, file=sys.stderr, flush=True))
