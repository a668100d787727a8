"""Serves a folder on localhost, with no header that a plain static host would not send."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from builder.workspace import BuildError

PORT = 8642  # an unusual one, since the service worker goes on answering there when the server has stopped


class StaticFiles(SimpleHTTPRequestHandler):
    # Python would otherwise ask the system, and Windows may call a script text/plain.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".css": "text/css",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
    }

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed during a download
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # a browser opens more connections at once than the default of five

    def __init__(self, folder: Path, port: int = 0, handler: type[StaticFiles] = StaticFiles) -> None:
        super().__init__(("127.0.0.1", port), partial(handler, directory=str(folder)))

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


def serve(site: Path, port: int) -> None:
    try:
        server = Server(site, port)
    except OSError as error:
        raise BuildError(f"cannot serve on port {port} ({error.strerror}); choose another with --port") from error
    print(f"Broadsheet is at {server.url} (Ctrl+C stops it)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
