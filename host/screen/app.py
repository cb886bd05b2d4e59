"""The page's addresses: its files, the stream of pictures, and lines and taps for the game."""

import asyncio
import contextlib
import io
import queue
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import segno
from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from host.language.declarations import files as intent_files
from host.language.declarations import intents_in
from host.screen.feed import Feed
from host.screen.guards import OwnPagesOnly, RateLimit, check_key
from host.session.taps import Tap

LINE_BYTES = 2000
LINES_A_SECOND = 10
LINES_IN_A_BURST = 30
LINES_WAITING = 100
PAGES = 32
_UPLOAD_SECONDS = 5

_FILES = Path(__file__).with_name("page")
# Not left to `mimetypes`, which on Windows follows the registry and may call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def build_app(feed: Feed, inbox: queue.Queue[str], key: str | None, invitation: str | None) -> ASGIApp:
    files = {file.name: file for file in _FILES.iterdir() if file.suffix in _TYPES}
    rate = RateLimit(LINES_A_SECOND, LINES_IN_A_BURST)

    async def page(request: Request) -> Response:
        check_key(request, key)
        return _file(files["index.html"])

    async def asset(request: Request) -> Response:
        if request.path_params["name"] not in files:
            raise HTTPException(404)
        return _file(files[request.path_params["name"]])

    async def events(request: Request) -> Response:
        check_key(request, key)
        if feed.pages >= PAGES:
            raise HTTPException(503, f"{PAGES} pages are open already.")
        return _Pictures(feed)

    async def take(read: Callable[[str], str], request: Request) -> Response:
        check_key(request, key)
        if not rate.allows(request.client.host if request.client else "") or inbox.qsize() >= LINES_WAITING:
            raise HTTPException(429, "That was too fast. Try again in a moment.")
        inbox.put(read(await _read_text(request)))
        return Response(status_code=204)

    async def qr_code(request: Request) -> Response:
        check_key(request, key)
        if not invitation:
            raise HTTPException(404)
        picture = io.BytesIO()
        segno.make_qr(invitation).save(picture, kind="svg", light="white", border=3, omitsize=True)
        return Response(picture.getvalue(), media_type=_TYPES[".svg"])

    routes = [
        Route("/", page),
        Route("/page/{name}", asset),
        Route("/events", events),
        Route("/say", partial(take, _line), methods=["POST"]),
        Route("/tap", partial(take, _tap), methods=["POST"]),
        Route("/invitation.svg", qr_code),
    ]
    return OwnPagesOnly(Starlette(routes=routes))


def _file(file: Path) -> Response:
    return Response(file.read_bytes(), media_type=_TYPES[file.suffix])


class _Pictures(StreamingResponse):
    """Server-sent events. The page's place in the feed is given up as soon as it goes, even in mid-send."""

    def __init__(self, feed: Feed) -> None:
        self._pictures = feed.follow()
        super().__init__((f"data: {picture}\n\n" async for picture in self._pictures), media_type="text/event-stream")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with contextlib.aclosing(self._pictures):
            await super().__call__(scope, receive, send)


async def _read_text(request: Request) -> str:
    body = b""
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > LINE_BYTES:
                    raise HTTPException(413, f"That is too long: the limit is {LINE_BYTES} bytes.")
        return body.decode()
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The line did not arrive in full.") from None
    except UnicodeDecodeError:
        raise HTTPException(400, "A line must be UTF-8 text.") from None


def _line(text: str) -> str:
    line = " ".join(text.split())
    # At the keyboard, a slash begins an order to the program, such as /wait. The page can only speak.
    if not line or line.startswith("/"):
        raise HTTPException(400, "A line cannot be empty or begin with a slash.")
    return line


_Whole = Annotated[int, Field(strict=True, gt=-(10**15), lt=10**15)]
_Fraction = Annotated[float, Field(strict=True, gt=-(10**15), lt=10**15)]


class _SentTap(BaseModel):
    intent: str
    slots: dict[str, str | _Whole | _Fraction] = {}
    moment: str | None = None


def _tap(text: str) -> Tap:
    try:
        sent = _SentTap.model_validate_json(text)
    except ValidationError:
        raise HTTPException(400, "A tap is JSON: an intent, and slots of text or numbers.") from None
    if not any(sent.intent in intents_in(file) for file in intent_files()):
        raise HTTPException(400, "There is no such intent.")
    return Tap(sent.intent, sent.slots, sent.moment)
