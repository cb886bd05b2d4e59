"""Which models there are, which of them the settings use, and whether they are on disk. Never uses the network."""

import json
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from host.errors import UserError
from host.paths import SHIPPED, models_folder
from host.settings import Settings

VOSK_ENGLISH = "vosk-model-small-en-us-0.15"
LETTERS = "wav2vec2-base"
ENCODER = "all-MiniLM-L6-v2"
_NEXT_LARGER = {"tiny": "base", "base": "small"}
# Lists a model's files, so that a damaged or half-copied folder is noticed without reading the weights.
_RECEIPT = "tablehost-model.json"
_RECEIPT_FORMAT = 1


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class HubFile(_Record):
    path: str
    size: int
    sha256: str


class HubModel(_Record):
    name: str
    kind: Literal["whisper", "wav2vec2", "piper", "encoder"]
    licence: str
    repository: str
    revision: str
    files: tuple[HubFile, ...]
    # The converter's format. Raising it has `setup` convert the model again.
    conversion: int = 0


class ZipModel(_Record):
    name: str
    kind: Literal["vosk"]
    licence: str
    url: str
    # In bytes, only to say how much will be downloaded.
    rough_size: int = 0
    sha256: str | None = None


Model = HubModel | ZipModel


class _Listing(_Record):
    format: Literal[1]
    model: tuple[Model, ...]


@cache
def catalogue() -> dict[str, Model]:
    paths = sorted((SHIPPED / "models").glob("*.toml"))
    listings = [_Listing.model_validate(tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths]
    return {model.name: model for listing in listings for model in listing.model}


def voice_model(name: str) -> Model:
    voices = {model.name: model for model in catalogue().values() if model.kind == "piper"}
    if name not in voices:
        raise UserError(f"There is no voice called {name!r}. Set voice.name to one of: {', '.join(voices)}.")
    return voices[name]


def whisper_models(settings: Settings) -> list[Model]:
    """The main model, then the one for a second look if there is to be one."""
    size = settings.hearing.whisper_model
    sizes = [size, _NEXT_LARGER[size]] if settings.hearing.second_look and size in _NEXT_LARGER else [size]
    return [catalogue()[f"whisper-{size}"] for size in sizes]


def hearing_models(settings: Settings) -> list[Model]:
    if settings.hearing.engine == "whisper":
        return [*whisper_models(settings), catalogue()[LETTERS]]
    return [] if settings.hearing.vosk_folder else [catalogue()[VOSK_ENGLISH]]


def needed_models(settings: Settings) -> list[Model]:
    voices = [voice_model(settings.voice.name)] if settings.voice.engine == "piper" else []
    return [*voices, *hearing_models(settings), catalogue()[ENCODER]]


def missing_models(settings: Settings) -> list[Model]:
    """What `tablehost setup` would fetch."""
    return [model for model in needed_models(settings) if not is_installed(model, model_folder(model, settings))]


def model_folder(model: Model, settings: Settings) -> Path:
    return models_folder(settings.models.folder) / model.name


def installed_folder(model: Model, settings: Settings) -> Path:
    folder = model_folder(model, settings)
    if not is_installed(model, folder):
        state = "is incomplete or out of date in" if folder.exists() else "is not in"
        raise UserError(f"The model {model.name} {state} {folder.parent}. Run `tablehost setup` to fetch it.")
    return folder


def is_installed(model: Model, folder: Path) -> bool:
    try:
        receipt = json.loads((folder / _RECEIPT).read_bytes())
        sizes = {name: (folder / name).stat().st_size for name in receipt["sizes"]}
    except (OSError, ValueError, KeyError, TypeError):
        return False
    return bool(receipt == _receipt(model, sizes))


def write_receipt(model: Model, folder: Path) -> None:
    sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in folder.rglob("*") if path.is_file()}
    (folder / _RECEIPT).write_text(json.dumps(_receipt(model, sizes), indent=1), encoding="utf-8")


def _receipt(model: Model, sizes: dict[str, int]) -> dict[str, object]:
    source = [model.conversion, *(file.sha256 for file in model.files)] if isinstance(model, HubModel) else model.url
    return {"format": _RECEIPT_FORMAT, "source": source, "sizes": sizes}


def vosk_folder(settings: Settings) -> Path:
    if not settings.hearing.vosk_folder:
        return installed_folder(catalogue()[VOSK_ENGLISH], settings)
    folder = Path(settings.hearing.vosk_folder).expanduser()
    # Older Vosk models keep every file at the top.
    if not any((folder / name).is_file() for name in ("am/final.mdl", "final.mdl")):
        problem = "it has no am/final.mdl" if folder.is_dir() else "there is no such folder"
        raise UserError(f"{folder} is not an unpacked Vosk model: {problem}. Check hearing.vosk_folder.")
    return folder
