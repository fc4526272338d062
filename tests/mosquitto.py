"""A real broker on loopback, and a lamp that listens to it. `.ci/installed.py` uses them too."""

import getpass
import json
import shutil
import socket
import subprocess
from contextlib import contextmanager
from queue import SimpleQueue

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

PROGRAM = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
USER, PASSWORD = "dice", "hemligt/#@:å"
PATIENCE = 60  # Seconds. It only keeps a hang from lasting for ever.


class Mosquitto:
    def __init__(self, folder, *more_settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.address = f"mqtt://127.0.0.1:{self.port}"
        self.url = f"mqtt://{USER}:{PASSWORD}@127.0.0.1:{self.port}"
        self._settings, passwords = folder / "mosquitto.conf", folder / "mosquitto.passwords"
        subprocess.run(["mosquitto_passwd", "-b", "-c", passwords, USER, PASSWORD], check=True)
        settings = [
            f"listener {self.port} 127.0.0.1",
            f"password_file {passwords}",
            f"user {getpass.getuser()}",
        ]
        self._settings.write_text("\n".join([*settings, *more_settings, ""]))

    def start(self):
        self.process = subprocess.Popen([PROGRAM, "-c", self._settings], stderr=subprocess.PIPE, text=True)
        assert any(line.endswith(" running\n") for line in self.process.stderr), "Mosquitto did not start"

    def stop(self):
        with self.process:
            self.process.kill()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @contextmanager
    def lamp(self):
        client, lamp = Client(CallbackAPIVersion.VERSION2), Lamp()
        client.username_pw_set(USER, PASSWORD)
        client.on_message = lambda _, __, message: lamp.inbox.put(message)
        client.on_subscribe = lambda *_: lamp.inbox.put(None)
        client.connect("127.0.0.1", self.port)
        client.subscribe("#")
        client.loop_start()
        try:
            assert lamp.inbox.get(timeout=PATIENCE) is None
            yield lamp
        finally:
            client.disconnect()


class Lamp:
    def __init__(self):
        self.inbox, self.heard, self.latest = SimpleQueue(), [], {}

    def hear(self):
        self.heard.append(message := self.inbox.get(timeout=PATIENCE))
        self.latest[message.topic] = message.payload

    def until(self, topic, payload):
        while self.latest.get(topic) != payload:
            self.hear()

    def moments_until(self, kind):
        """All the moments that it has heard, up to the first of this kind."""
        while True:
            moments = [
                json.loads(each.payload) for each in self.heard if each.topic == "dice-companion/moment"
            ]
            if any(moment["kind"] == kind for moment in moments):
                return moments
            self.hear()
