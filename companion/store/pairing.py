"""The codes that let a device join, and the devices that have.

They have a file of their own, so that restoring the games brings back no device that was signed out.
"""

import hashlib
import secrets
import threading
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from companion.messages import Message, msg
from companion.store.faults import StoreFault, faults
from companion.store.files import make_folder, set_aside, write_whole

PAIRING_FILE = "pairing.json"
PIN_DIGITS = 6
MOST_DEVICES = 50


class Codes(Struct, frozen=True):
    pin: Annotated[str, Meta(pattern="^[0-9]{6}$")]
    key: Annotated[str, Meta(min_length=20)]  # In the QR code. Too long to guess, so tries need no limit.

    @classmethod
    def random(cls) -> "Codes":
        return cls(f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}", secrets.token_urlsafe(16))

    @property
    def spaced_pin(self) -> str:
        return f"{self.pin[:3]} {self.pin[3:]}"


class Device(Struct, frozen=True):
    id: str  # The hash of the secret that only the device has.
    kind: str
    joined: date  # The dates are only ever shown.
    last_used: date | None = None
    name: str = ""


class Saved(Struct, frozen=True):
    codes: Codes
    devices: tuple[Device, ...] = ()


class Pairing:
    def __init__(self, folder: Path) -> None:
        self.notices: list[Message] = []
        self._path = folder / PAIRING_FILE
        self._lock = threading.Lock()
        self._saved = Saved(Codes.random())
        with faults():
            if self._path.exists():
                self._load()
        if not self._path.exists():
            with suppress(StoreFault):  # The games can still be looked at from this machine.
                self._save(self._saved)

    @property
    def is_saved(self) -> bool:
        return self._path.exists()

    @property
    def codes(self) -> Codes:
        return self._saved.codes

    @property
    def devices(self) -> tuple[Device, ...]:
        return self._saved.devices

    def device_with(self, secret: str) -> Device | None:
        wanted = _hashed(secret)
        return next((device for device in self.devices if device.id == wanted), None)

    def admit(self, kind: str, today: date) -> str:
        """Returns the new device's secret. If there are too many devices, the oldest is signed out."""
        secret = secrets.token_urlsafe(32)
        with self._lock:
            devices = (*self.devices, Device(_hashed(secret), kind, today, today))
            self._save(replace(self._saved, devices=devices[-MOST_DEVICES:]))
        return secret

    def note_use(self, device: Device, today: date) -> None:
        """Only the day is kept, so a device costs the card one write on a day that it is used."""
        if device.last_used != today:
            with self._lock:
                self._saved = self._with(device.id, last_used=today)
                with suppress(StoreFault):
                    self._save(self._saved)

    def rename(self, device_id: str, name: str) -> None:
        with self._lock:
            self._save(self._with(device_id, name=name))

    def sign_out(self, device_id: str) -> None:
        with self._lock:
            others = tuple(device for device in self.devices if device.id != device_id)
            self._save(replace(self._saved, devices=others))

    def renew_codes(self) -> None:
        with self._lock:
            self._save(replace(self._saved, codes=Codes.random()))

    def _with(self, device_id: str, **changes: object) -> Saved:
        devices = (replace(each, **changes) if each.id == device_id else each for each in self.devices)
        return replace(self._saved, devices=tuple(devices))

    def _load(self) -> None:
        try:
            self._saved = json.decode(self._path.read_bytes(), type=Saved)
        except (DecodeError, UnicodeError, RecursionError):
            self.notices.append(
                msg("The list of joined devices was damaged. There is a new PIN, and all must join again.")
            )
            with suppress(OSError):
                set_aside(self._path.parent, self._path)

    def _save(self, saved: Saved) -> None:
        with faults():
            make_folder(self._path.parent)
            write_whole(self._path, json.encode(saved))
        self._saved = saved


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
