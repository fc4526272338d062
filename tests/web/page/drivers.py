"""Just enough of WebDriver to tap in Debian's own Firefox and WebKit, which Playwright cannot drive."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

PATIENCE = 90
SESSION = {"timeouts": {"implicit": PATIENCE * 1000}}
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's name for an element's id.


class Firefox:
    """Debian has no geckodriver, so this speaks Marionette, which Firefox has built in."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.
        self._ask("NewSession", **SESSION)

    def open(self, address):
        self._ask("SetWindowRect", width=1024, height=850)
        self._ask("Navigate", url=address)

    def find(self, selector):
        return self._ask("FindElement", using="css selector", value=selector)[ELEMENT]

    def tap(self, selector):
        self._ask("ElementClick", id=self.find(selector))

    def evaluate(self, expression):
        return self._ask("ExecuteScript", script=f"return {expression}", args=[])

    def _ask(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, answer = self._receive()
        assert not error, error["message"]
        return answer.get("value")

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


class WebKit:
    def __init__(self, connection):
        self._connection, self._session = connection, "/session"
        self._session += "/" + self._ask("", capabilities={"alwaysMatch": SESSION})["sessionId"]

    def open(self, address):
        self._ask("/window/rect", width=1024, height=850)
        self._ask("/url", url=address)

    def find(self, selector):
        return self._ask("/element", using="css selector", value=selector)[ELEMENT]

    def tap(self, selector):
        self._ask(f"/element/{self.find(selector)}/click")

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def _ask(self, path, **parameters):
        self._connection.request("POST", self._session + path, json.dumps(parameters))
        response = self._connection.getresponse()
        answer = json.load(response)["value"]
        assert response.status == 200, answer
        return answer


@contextmanager
def firefox(folder):
    port = _free_port()
    offline = 'user_pref("network.dns.disabled", true);'  # Or it would call its makers.
    (folder / "user.js").write_text(f'user_pref("marionette.port", {port}); {offline}')
    with (
        _running(["firefox-esr", "--headless", "--marionette", "--profile", folder], folder),
        _connected(port) as connection,
        connection.makefile("rwb") as stream,
    ):
        yield Firefox(stream)


@contextmanager
def webkit(folder):
    port = _free_port()
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with _running(screen, folder) as xvfb:
        display = f":{int(xvfb.stdout.readline())}"
        settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _running(["WebKitWebDriver", f"--port={port}"], folder, **settings):
            _connected(port).close()
            with closing(HTTPConnection("127.0.0.1", port, timeout=2 * PATIENCE)) as connection:
                yield WebKit(connection)


@contextmanager
def _running(command, home, **settings):
    """Whatever it starts is ended with it."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), **settings}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, process_group=0) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _connected(port):
    for _ in range(PATIENCE * 10):
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), timeout=2 * PATIENCE)
        time.sleep(0.1)
    raise TimeoutError("The browser did not start.")
