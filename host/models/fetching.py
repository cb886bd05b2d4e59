"""Fetching a model: download, check, convert, and only then move it into place. The one use of the network."""

import errno
import hashlib
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_url

from host.errors import UserError
from host.models import convert_letters, convert_whisper
from host.models.catalogue import HubFile, HubModel, Model, ZipModel, is_installed, write_receipt
from host.models.downloading import Refused, bytes_held, download

_ARCHIVE = "model.zip"
# A download and its converted copy lie side by side for a moment.
_ROOM_PER_BYTE = {"whisper": 1.5, "wav2vec2": 1.4, "piper": 1.0, "encoder": 1.0}


def bytes_to_fetch(model: Model, target: Path) -> int:
    """Less what an interrupted fetch has left."""
    downloads = _work_folder(target) / "downloads"
    if isinstance(model, HubModel):
        return sum(max(0, file.size - bytes_held(downloads / file.path)) for file in model.files)
    return max(0, model.rough_size - bytes_held(downloads / _ARCHIVE))


def _work_folder(target: Path) -> Path:
    return target.with_name(f".{target.name}.partial")


def fetch(model: Model, target: Path) -> None:
    """Leaves `target` whole, or as it was. An interrupted fetch goes on from where it was cut off."""
    work = _work_folder(target)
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
    held = sum(bytes_held(downloads / file.path) for file in model.files)
    needed = sum(file.size for file in model.files) * _ROOM_PER_BYTE[model.kind] - held
    if shutil.disk_usage(downloads).free < needed:
        raise _disk_full(model, downloads.parent.parent, f"Make {needed / 1e6:.0f} MB free")
    for file in model.files:
        _download_from_hub(model, file, downloads / file.path)
        _verify(model, downloads / file.path, file.sha256)
    if model.kind == "whisper":
        convert_whisper.convert(downloads, built)
    elif model.kind == "wav2vec2":
        convert_letters.convert(downloads, built)
    else:
        built.mkdir()
        for file in model.files:
            (downloads / file.path).rename(built / Path(file.path).name)


def _download_from_hub(model: HubModel, file: HubFile, path: Path) -> None:
    try:
        download(hf_hub_url(model.repository, file.path, revision=model.revision), path, model.name, file.size)
    except Refused as refusal:
        if refusal.status not in (403, 404):
            raise
        # A mirror may hold only the main branch. The checksum still decides whether that is the same file.
        download(hf_hub_url(model.repository, file.path), path, model.name, file.size)


def _build_from_zip(model: ZipModel, downloads: Path, built: Path) -> None:
    archive, unpacked = downloads / _ARCHIVE, downloads / "unpacked"
    download(model.url, archive, model.name)
    if model.sha256:
        _verify(model, archive, model.sha256)
    shutil.rmtree(unpacked, ignore_errors=True)
    try:
        with zipfile.ZipFile(archive) as zipped:
            zipped.extractall(unpacked)
    except (zipfile.BadZipFile, zlib.error, EOFError):
        archive.unlink()
        raise UserError(f"The download of {model.name} is not a whole zip file. Run `tablehost setup` again.") from None
    weights = next(unpacked.glob("*/am/final.mdl"), None)
    if weights is None:
        archive.unlink()
        raise UserError(f"The zip file at {model.url} holds no Vosk model.")
    weights.parent.parent.rename(built)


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
