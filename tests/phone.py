"""An MJPEG stream on loopback, as an old phone would send it."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import numpy as np

from tests.sender import jpeg_of

GREY = np.full((48, 64, 3), 128, np.uint8)


class Mjpeg(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/video" or self.server.is_cut.is_set():
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        for jpeg in map(jpeg_of, self.server.film()):
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            self.wfile.write(head + jpeg + b"\r\n")
        return None

    def log_message(self, *_):
        pass


@contextmanager
def streaming():
    """Yields the server. It sends its `film()` at /video of its `address`, unless it `is_cut`."""

    def film():
        while not server.is_cut.wait(0.01):
            yield GREY

    with ThreadingHTTPServer(("127.0.0.1", 0), Mjpeg) as server:
        server.address, server.is_cut, server.film = f"127.0.0.1:{server.server_port}", Event(), film
        server.handle_error = lambda *_: None  # The camera hangs up in mid-stream.
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.is_cut.set()
        server.shutdown()
