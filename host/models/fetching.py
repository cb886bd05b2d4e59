"""Fetching a model: download, check, convert, and only then move it into place. The one use of the network."""

import errno
import hashlib
import os
import shutil
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from filelock import FileLock
from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError
from tqdm import tqdm

from host.errors import UserError
from host.models import convert_letters, convert_whisper
from host.models.catalogue import HubFile, HubModel, Model, ZipModel, is_installed, write_receipt

_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 18
# A download and its converted copy lie side by side for a moment.
_ROOM_PER_BYTE = {"whisper": 1.5, "wav2vec2": 1.4, "piper": 1.0, "encoder": 1.0}
_OFFLINE_HINT = (
    "Check the connection and run `tablehost setup` again, or copy a folder of models from another computer."
)


class _Bar(tqdm):  # type: ignore[misc]
    """Shown in a log too, where the hub's own is hidden, but redrawn there less often."""

    def __init__(self, **options: Any) -> None:
        options.pop("name", None)
        options["desc"] = options.get("desc", "").rpartition("/")[2]
        super().__init__(**options | {"disable": False, "mininterval": 0.1 if sys.stderr.isatty() else 10})


def fetch(model: Model, target: Path) -> None:
    """Leaves `target` whole, or as it was. Files that an interrupted fetch finished are not downloaded again."""
    work = target.with_name(f".{target.name}.partial")
    with _disk_errors_explained(model, target.parent):
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            if is_installed(model, target):
                return
            downloads, built = work / "downloads", work / "built"
            shutil.rmtree(built, ignore_errors=True)
            downloads.mkdir(parents=True, exist_ok=True)
            if isinstance(model, HubModel):
                _build_from_hub(model, downloads, built)
            else:
                _build_from_zip(model, downloads, built)
            write_receipt(model, built)
            _flush(built)
            if target.exists():
                shutil.rmtree(work / "replaced", ignore_errors=True)
                target.rename(work / "replaced")
            built.rename(target)
            shutil.rmtree(work)


@contextmanager
def _disk_errors_explained(model: Model, folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise _disk_full(model, folder, "Free some space") from None
        raise UserError(f"Cannot write the model {model.name} in {folder}: {error.strerror or error}.") from None


def _disk_full(model: Model, folder: Path, advice: str) -> UserError:
    return UserError(f"The disk that holds {folder} is too full for {model.name}. {advice}, or set models.folder.")


def _build_from_hub(model: HubModel, downloads: Path, built: Path) -> None:
    held = sum(file.size for file in model.files if (downloads / file.path).exists())
    needed = sum(file.size for file in model.files) * _ROOM_PER_BYTE[model.kind] - held
    if shutil.disk_usage(downloads).free < needed:
        raise _disk_full(model, downloads.parent.parent, f"Make {needed / 1e6:.0f} MB free")
    for file in model.files:
        if not (downloads / file.path).exists():
            _download_from_hub(model, file, downloads)
        _verify(model, downloads / file.path, file.sha256)
    if model.kind == "whisper":
        convert_whisper.convert(downloads, built)
    elif model.kind == "wav2vec2":
        convert_letters.convert(downloads, built)
    else:
        built.mkdir()
        for file in model.files:
            (downloads / file.path).rename(built / Path(file.path).name)


def _download_from_hub(model: HubModel, file: HubFile, downloads: Path) -> None:
    site = urlsplit(constants.ENDPOINT).netloc
    # A mirror may hold only the main branch. The checksum still decides whether that is the same file.
    for revision in (model.revision, "main"):
        try:
            # This fails at once without a network, where the download would go on retrying.
            get_hf_file_metadata(hf_hub_url(model.repository, file.path, revision=revision), token=False)
            hf_hub_download(
                model.repository, file.path, revision=revision, local_dir=downloads, token=False, tqdm_class=_Bar
            )
            return
        except Exception as error:  # the hub's client raises the errors of whichever transport it uses
            refusal = next((each for each in (error, error.__cause__) if isinstance(each, HfHubHTTPError)), None)
            if refusal:
                status = refusal.response.status_code
                if status in (403, 404) and revision != "main":
                    continue
                raise UserError(f"Cannot fetch {model.name}: {site} answered {status} for {file.path}.") from None
            if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError | TimeoutError):
                raise  # the disk's
            raise UserError(f"Cannot reach {site} to fetch {model.name}. {_OFFLINE_HINT}") from error


def _build_from_zip(model: ZipModel, downloads: Path, built: Path) -> None:
    archive, unpacked = downloads / "model.zip", downloads / "unpacked"
    _download(model, archive)
    if model.sha256:
        _verify(model, archive, model.sha256)
    shutil.rmtree(unpacked, ignore_errors=True)
    try:
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(unpacked)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise UserError(f"The download of {model.name} is not a whole zip file. Run `tablehost setup` again.") from None
    weights = next(unpacked.glob("*/am/final.mdl"), None)
    if weights is None:
        raise UserError(f"The zip file at {model.url} holds no Vosk model.")
    weights.parent.parent.rename(built)


def _download(model: ZipModel, path: Path) -> None:
    site = urlsplit(model.url).netloc
    try:
        with requests.get(model.url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            if not response.ok:
                raise UserError(f"Cannot fetch {model.name}: {site} answered {response.status_code}.")
            size = int(response.headers.get("Content-Length", 0)) or None
            bar = _Bar(desc=model.name, total=size, unit="B", unit_scale=True)
            with bar, path.open("wb") as file:
                for chunk in response.iter_content(_CHUNK_BYTES):
                    bar.update(file.write(chunk))
    except requests.RequestException as error:
        raise UserError(f"Cannot reach {site} to fetch {model.name}. {_OFFLINE_HINT}") from error


def _verify(model: Model, path: Path, sha256: str) -> None:
    with path.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if found != sha256:
        path.unlink()
        raise UserError(
            f"{path.name} of {model.name} has the wrong checksum, so it was thrown away. Run `tablehost setup` again."
        )


def _flush(folder: Path) -> None:
    """After a power cut, a folder that was moved into place must not hold empty files."""
    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
