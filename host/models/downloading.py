"""Downloading one file, going on from where an earlier try was cut off."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from huggingface_hub import logging as hub_logging
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.file_download import http_get
from tqdm import tqdm

from host.errors import UserError

_PAST_THE_END = 416


class Refused(UserError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _Bar(tqdm):  # type: ignore[misc]
    """Shown in a log too, where the hub's own is hidden, but redrawn there less often."""

    def __init__(self, **options: Any) -> None:
        options.pop("name", None)
        super().__init__(**options | {"disable": False, "mininterval": 0.1 if sys.stderr.isatty() else 10})


def bytes_held(path: Path) -> int:
    return next((each.stat().st_size for each in (path, _part_of(path)) if each.is_file()), 0)


def download(url: str, path: Path, what: str, size: int | None = None) -> None:
    """`path` appears only when it is whole."""
    if path.exists():
        return
    site, part = urlsplit(url).netloc, _part_of(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    hub_logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        # hf_hub_download throws an unfinished file away. This is the call beneath it, and it takes any address.
        with part.open("ab") as file:
            http_get(
                url, file, resume_size=file.tell(), expected_size=size, displayed_filename=path.name, tqdm_class=_Bar
            )
    except HfHubHTTPError as error:
        status = error.response.status_code
        if status == _PAST_THE_END and bytes_held(path):
            part.unlink()
            return download(url, path, what, size)
        raise Refused(f"Cannot fetch {what}: {site} answered {status} for {path.name}.", status) from None
    except Exception as error:  # the hub's client raises the errors of whichever transport it uses
        if isinstance(error, OSError) and not isinstance(error, ConnectionError | TimeoutError):
            if error.errno:
                raise  # the disk's
            part.unlink()  # It came to the wrong size, as a network's sign-in page does.
        raise UserError(
            f"Cannot reach {site} to fetch {what}. Check the connection and run `tablehost setup` again, "
            "or copy a folder of models from another computer."
        ) from error
    part.rename(path)


def _part_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")
