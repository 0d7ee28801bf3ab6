"""HTTP on loopback: who may ask, how much, and for how long. No request names a file."""

import asyncio
import contextlib
import errno
import json
import socket
import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from lbfast import Error, Lexicon, views
from lbfast._io import json_values
from lbfast._native import stop_when
from lbfast.app._box import PuzzleFiles, play
from lbfast.app._fields import Json
from lbfast.app._grid import GridAnswers, open_board

HOST = "127.0.0.1"
MOST_BYTES = 4 << 20  # in a request; a saved page of the game is a fraction of this
MOST_ARCHIVE_BYTES = 64 << 20  # in base 64; a year of puzzles is about 37 MiB
MOST_SECONDS = 10.0  # to answer a question
MOST_SECONDS_TO_SEND = 10.0
MOST_AT_ONCE = 16  # questions being worked on
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}
TOO_SLOW = {
    "box": "try a box with fewer letters",
    "box/open": "try a smaller file",
    "grid/open": "try a smaller file",
}
PORT_FAULTS: dict[int | None, str] = {
    errno.EADDRINUSE: "it is already in use",
    errno.EACCES: "it is reserved",
}


class Refusal(Exception):
    """A status, and a message for the page to show."""


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OverflowError:
        cause = "there is no such port"
    except OSError as error:  # whose own words, on Windows, do not say which of these it is
        cause = PORT_FAULTS.get(error.errno, str(error))
    raise Error(f"cannot listen on port {port}: {cause}; choose another with --port")


def run(listener: socket.socket, lexicon: Lexicon) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    app = _only_from_here(_routes(lexicon), listener.getsockname()[1])
    config = uvicorn.Config(
        app, log_level="warning", lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=1
    )
    _PromptServer(config).run([listener])


class _PromptServer(uvicorn.Server):
    """It ends its questions as it stops, where uvicorn would wait for them and then log an error."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self.server_state.tasks:
            task.cancel()
        await super().shutdown(sockets)


def _only_from_here(app: ASGIApp, port: int) -> ASGIApp:
    """Another site's page can reach loopback too, but it cannot hide its Origin or choose its Host."""
    hosts = {f"{name}:{port}" for name in (HOST, "localhost")} | (
        {HOST, "localhost"} if port == 80 else set()
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        is_own = host in hosts and headers.get("origin", f"http://{host}") == f"http://{host}"
        await (app if is_own else _as_json({"error": "this server answers only its own pages"}, 403))(
            scope, receive, send
        )

    return guarded


def _routes(lexicon: Lexicon) -> Starlette:
    grid = GridAnswers(lexicon)
    pages = {"/": views.grid_page(grid.setup()), "/box": views.box_page()}
    answers: dict[str, Callable[[Json], Json]] = {
        "grid": grid.board,
        "grid/search": grid.search,
        "grid/paths": grid.paths,
        "grid/tour": grid.tour,
        "grid/open": open_board,
        "box": partial(play, lexicon),
        "box/open": PuzzleFiles().open,
    }
    slots = threading.Semaphore(MOST_AT_ONCE)

    async def page(request: Request) -> Response:
        return HTMLResponse(pages[request.url.path], headers=HEADERS)

    async def api(request: Request) -> Response:
        try:
            if (answer := answers.get(request.path_params["kind"])) is None:
                raise Refusal(404, "there is no such question")
            most_bytes = MOST_ARCHIVE_BYTES if request.path_params["kind"] == "box/open" else MOST_BYTES
            question = await asyncio.wait_for(_question(request, most_bytes), MOST_SECONDS_TO_SEND)
            return await _answered(request, lambda: _as_json(answer(question)), slots)
        except Refusal as refusal:
            return _as_json({"error": refusal.args[1]}, refusal.args[0])
        except (asyncio.TimeoutError, ClientDisconnect):
            return _as_json({"error": "the question did not arrive"}, 408)
        except asyncio.CancelledError:
            return _as_json({"error": "the server was stopped"}, 503)
        except (Error, ImportError) as error:
            return _as_json({"error": str(error)}, 400)

    return Starlette(
        routes=[*(Route(path, page) for path in pages), Route("/api/{kind:path}", api, methods=["POST"])]
    )


def _as_json(value: Json, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, HEADERS, "application/json")


async def _question(request: Request, most_bytes: int) -> Json:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most_bytes:
            raise Refusal(413, f"the request is over the limit of {most_bytes >> 20} MiB")
    if not isinstance(question := next(json_values(body.decode(errors="replace")), None), dict):
        raise Error("the question must be a JSON object")
    return question


async def _answered(request: Request, work: Callable[[], Response], slots: threading.Semaphore) -> Response:
    """Work on a thread of its own, which is stopped if the page hangs up or the time runs out."""
    if not slots.acquire(blocking=False):
        raise Refusal(503, "the server is busy")
    loop, stop = asyncio.get_running_loop(), threading.Event()
    outcome: asyncio.Future[Response | Exception] = loop.create_future()

    def on_thread() -> None:
        stop_when(stop)
        try:
            result: Response | Exception = work()
        except KeyboardInterrupt:  # which is how a kernel stops
            return
        except Exception as error:
            result = error
        finally:
            slots.release()
        with contextlib.suppress(RuntimeError):  # the server has stopped meanwhile
            loop.call_soon_threadsafe(outcome.set_result, result)

    threading.Thread(target=copy_context().run, args=[on_thread], daemon=True).start()
    hung_up = asyncio.ensure_future(request.receive())
    try:
        endings: list[asyncio.Future[Any]] = [outcome, hung_up]
        await asyncio.wait(endings, timeout=MOST_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    finally:
        stop.set()
        hung_up.cancel()
    if not outcome.done():
        advice = TOO_SLOW.get(request.path_params["kind"], "try fewer blanks, swaps or tiles")
        raise Refusal(504, f"this was stopped after {MOST_SECONDS:g} seconds; {advice}")
    if isinstance(result := outcome.result(), Exception):
        raise result
    return result
