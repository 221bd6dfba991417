"""A plain file server with a built site under a sub-path, for the tests and the benchmark."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PATIENCE_MS = 180_000


class _Handler(SimpleHTTPRequestHandler):
    """That of `python -m http.server`, with a note of each file that it sends."""

    def send_header(self, keyword, value):
        if keyword == "Content-Length":
            self.server.sent.append((self.path, int(value)))
        super().send_header(keyword, value)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A page that is closed drops its downloads."""


@contextmanager
def serve_folder(folder):
    """The server has `url`, and `sent`: a path and a size for each response with a body."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.sent, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def live(page):
    """Waits until the notebook has taken the still page's place, and returns its frame."""
    page.wait_for_selector(".mo-site[data-live]", timeout=PATIENCE_MS)
    return page.frames[1]
