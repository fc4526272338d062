"""One connection to a broker. It is never taken up again, so nothing that was unsent comes late."""

import socket
import ssl
import time
from collections.abc import Callable

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from companion.messages import Refusal, msg
from companion.store.broker import Broker
from companion.table.lamps.topics import OFFLINE, STATUS

PATIENCE_SECONDS = 3
KEEPALIVE_SECONDS = 15

SILENT = msg("The lamps’ MQTT broker does not answer. The game goes on without them.")
REFUSED = msg("The lamps’ MQTT broker refuses the user name or password. The game goes on without them.")
UNTRUSTED = msg(
    "The lamps’ MQTT broker has a certificate that is not trusted. The game goes on without them."
)
TROUBLES = (SILENT, REFUSED, UNTRUSTED)


class Trouble(Refusal):
    """The broker cannot be used. The message is one of `TROUBLES`."""


class Connection:
    """Works on its caller's thread. Every method but `close` may raise `Trouble`."""

    def __init__(self, client_id: str) -> None:
        self._client = Client(CallbackAPIVersion.VERSION2, client_id, reconnect_on_failure=False)
        self._client.on_connect = self._note_the_answer
        self._trouble = SILENT

    def open(self, broker: Broker) -> None:
        client = self._client
        client.connect_timeout = PATIENCE_SECONDS
        client.will_set(STATUS, OFFLINE, retain=True)
        if broker.scheme == "mqtts":
            client.tls_set()
        try:
            client.username_pw_set(broker.user or None, broker.password or None)
            client.connect(broker.host.strip("[]"), broker.port, KEEPALIVE_SECONDS)
        except ssl.SSLCertVerificationError:
            raise Trouble(UNTRUSTED) from None
        except (OSError, ValueError):  # A name with an empty part is a ValueError.
            raise Trouble(SILENT) from None
        if isinstance(wire := client.socket(), socket.socket):  # Or each small message waits for the last.
            wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._wait_until(client.is_connected)

    def retain(self, topic: str, payload: bytes) -> None:
        """Publishes a message to be retained, and waits until the broker has it."""
        sending = self._client.publish(topic, payload, qos=1, retain=True)
        self._check(sending.rc)
        self._wait_until(sending.is_published)

    def send(self, topic: str, payload: bytes) -> None:
        """Publishes a message at most once, so that no broker keeps it for a lamp that is away."""
        self._check(self._client.publish(topic, payload).rc)

    def keep_alive(self) -> None:
        self._check(self._client.loop(0))

    def close(self) -> None:
        """Hangs up without a goodbye, so that the broker publishes the will."""
        self._client.on_connect = None  # The cycle would keep the client's other sockets open.
        if wire := self._client.socket():
            wire.close()

    def _wait_until(self, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            self._check(time.monotonic() > deadline or self._client.loop(0.1))

    def _check(self, error: int) -> None:
        if error:
            raise Trouble(self._trouble)

    def _note_the_answer(
        self, client: Client, data: object, flags: object, reason: ReasonCode, *_: object
    ) -> None:
        if reason.getName() in ("Bad user name or password", "Not authorized"):
            self._trouble = REFUSED
