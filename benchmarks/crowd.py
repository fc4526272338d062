"""A move alone, and among clients that listen or stall: `.venv/bin/python -m benchmarks.crowd`."""

import re
import selectors
import socket
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, nullcontext
from statistics import median, quantiles

from tests.rig import fetch, server_process

STREAMS, HALF_OPEN, HANDSHAKES = 32, 200, 50
ROUNDS, MOVES = 8, 25
PAUSES = {"0.1 s apart": 0.1, "back to back": 0}


@contextmanager
def crowd(port, tls_port, stream):
    """Yields a function that reads what the streams have been sent."""
    with ExitStack() as stack, selectors.DefaultSelector() as streams:

        def send(port, data):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            client.sendall(data)
            return client

        for _ in range(STREAMS):
            client = send(port, f"GET {stream} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            assert b"200 OK" in client.recv(100)
            streams.register(client, selectors.EVENT_READ)
        for _ in range(HALF_OPEN):
            send(port, b"GET / HTT")
        for _ in range(HANDSHAKES):
            send(tls_port, b"\x16\x03\x01\x02\x00\x01")
        time.sleep(0.3)
        yield lambda: [key.fileobj.recv(1 << 20) for key, _ in streams.select(0)]


def times_of_moves(port, pause, listen):
    version = fetch(port, "/api/games", {"game": "pig", "players": ["Ann", "Bo"]})[1]["version"]
    for _ in range(MOVES):
        time.sleep(pause)
        listen()
        started = time.perf_counter()
        version = fetch(port, "/api/moves", {"move": "roll 1", "version": version})[1]["version"]
        yield 1000 * (time.perf_counter() - started)


with tempfile.TemporaryDirectory() as folder, server_process(folder) as server:
    tls_port = next(int(found[1]) for line in server.stdout if (found := re.search(rb":(\d+)/phone", line)))
    times = defaultdict(lambda: defaultdict(list))
    for _ in range(ROUNDS):
        for stream in (None, "/api/events", "/page/events"):
            with crowd(server.port, tls_port, stream) if stream else nullcontext(list) as listen:
                for pace, pause in PAUSES.items():
                    times[pace][stream] += times_of_moves(server.port, pause, listen)
            list(times_of_moves(server.port, 0.01, list))  # The closed streams end at their next word.

for pace, by_stream in times.items():
    for stream, each in by_stream.items():
        what = f"crowded, on {stream}" if stream else "baseline: alone"
        ratio, slow = median(each) / median(by_stream[None]), quantiles(each, n=20)[-1]
        print(
            f"{pace:13} {what:25} {median(each):5.1f} ms {ratio:5.2f} times, 95th percentile {slow:5.1f} ms"
        )
