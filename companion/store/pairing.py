"""The codes that let a device join, the devices that have, and the programs that have keys.

They have a file of their own, so that restoring the games brings back no device that was signed out.
"""

import hashlib
import hmac
import secrets
import threading
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from companion.messages import Message, Refusal, msg
from companion.store.faults import StoreFault, faults
from companion.store.files import make_folder, set_aside, write_whole

PAIRING_FILE = "pairing.json"
PIN_DIGITS = 6
MOST_DEVICES = 50
MOST_PROGRAMS = 20


class Codes(Struct, frozen=True):
    pin: Annotated[str, Meta(pattern="^[0-9]{6}$")]
    key: Annotated[str, Meta(min_length=20)]  # In the QR code. Too long to guess, so tries need no limit.

    @classmethod
    def random(cls) -> "Codes":
        return cls(f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}", _new_key())

    @property
    def spaced_pin(self) -> str:
        return f"{self.pin[:3]} {self.pin[3:]}"

    def ticket_from(self, device_id: str) -> str:
        """A code with which a device can let a phone in, and which tells nothing of the PIN or the key."""
        return hmac.new(self.key.encode(), device_id.encode(), "sha256").hexdigest()[:32]


class Device(Struct, frozen=True):
    id: str  # The hash of the secret that only the device has.
    kind: str
    joined: date  # The dates are only ever shown.
    last_used: date | None = None
    name: str = ""
    keeper: str = ""  # The hash of a second secret, which only a keeper has, and only HTTPS carries.
    invited_by: str = ""  # The device whose ticket let it in.

    def has_keeper_secret(self, secret: str) -> bool:
        return self.keeper == _hashed(secret)


class Program(Struct, frozen=True):
    id: str  # The hash of its key.
    name: str
    plays: bool  # If not, it may only watch.
    made: date
    made_by: str = ""  # The keeper's device, unless it was this machine.


class Saved(Struct, frozen=True):
    codes: Codes
    devices: tuple[Device, ...] = ()
    keepers_key: Annotated[str, Meta(min_length=20)] | None = None  # Made at the first start that lacks it.
    tls_port: int | None = None  # At the last start, so that `pair` can show it.
    programs: tuple[Program, ...] = ()


class Pairing:
    def __init__(self, folder: Path) -> None:
        self.notices: list[Message] = []
        self._path = folder / PAIRING_FILE
        self._lock = threading.Lock()
        self._saved, self.is_saved = Saved(Codes.random()), True
        with faults():
            if self._path.exists():
                self._load()
        if not self._saved.keepers_key:
            self._saved, self.is_saved = replace(self._saved, keepers_key=_new_key()), False
            with suppress(StoreFault):  # The games can still be looked at from this machine.
                self._save(self._saved)

    @property
    def keepers_key(self) -> str:
        assert self._saved.keepers_key
        return self._saved.keepers_key

    @property
    def tls_port(self) -> int | None:
        return self._saved.tls_port

    @property
    def codes(self) -> Codes:
        return self._saved.codes

    @property
    def devices(self) -> tuple[Device, ...]:
        return self._saved.devices

    @property
    def programs(self) -> tuple[Program, ...]:
        return self._saved.programs

    def program_with(self, key: str) -> Program | None:
        wanted = _hashed(key)
        return next((program for program in self.programs if program.id == wanted), None)

    def make_key(self, name: str, plays: bool, today: date, made_by: str = "") -> str:
        """Adds a program and returns its key, which cannot be shown again."""
        key = secrets.token_hex(20)
        with self._lock:
            if len(self.programs) >= MOST_PROGRAMS:
                raise Refusal(
                    msg("There can be at most {most} keys. Withdraw one first.", most=MOST_PROGRAMS)
                )
            program = Program(_hashed(key), name, plays, today, made_by)
            self._save(replace(self._saved, programs=(*self.programs, program)))
        return key

    def withdraw_key(self, program_id: str) -> None:
        with self._lock:
            staying = tuple(program for program in self.programs if program.id != program_id)
            self._save(replace(self._saved, programs=staying))

    def device_with(self, secret: str) -> Device | None:
        wanted = _hashed(secret)
        return next((device for device in self.devices if device.id == wanted), None)

    def admit(self, kind: str, today: date, invited_by: str = "") -> str:
        """Adds a device and returns its secret. If the list is full, the longest unused player goes."""
        secret = secrets.token_urlsafe(32)
        with self._lock:
            devices = list(self.devices)
            if len(devices) >= MOST_DEVICES:
                devices.remove(
                    min(devices, key=lambda each: (bool(each.keeper), each.last_used or each.joined))
                )
            devices.append(Device(_hashed(secret), kind, today, today, invited_by=invited_by))
            self._save(replace(self._saved, devices=tuple(devices)))
        return secret

    def make_keeper(self, secret: str) -> str:
        """Makes the device that has this secret a keeper, and returns the keeper's own secret."""
        keepers = secrets.token_urlsafe(32)
        with self._lock:
            self._save(self._with(_hashed(secret), keeper=_hashed(keepers), invited_by=""))
        return keepers

    def note_tls_port(self, port: int) -> None:
        with self._lock, suppress(StoreFault):
            if port != self.tls_port:
                self._save(replace(self._saved, tls_port=port))

    def note_use(self, device: Device, today: date) -> None:
        """Notes the day on which a device was last used. That costs the SD card one write a day."""
        if device.last_used != today:
            with self._lock:
                self._saved = self._with(device.id, last_used=today)
                with suppress(StoreFault):
                    self._save(self._saved)

    def rename(self, device_id: str, name: str) -> None:
        with self._lock:
            self._save(self._with(device_id, name=name))

    def sign_out(self, device_id: str) -> None:
        """Signs out a device and all that it let in, and changes every code that it can have known."""
        with self._lock:
            leaving = [each for each in self.devices if device_id in (each.id, each.invited_by)]
            if device_id and leaving:
                staying = tuple(each for each in self.devices if each not in leaving)
                key = _new_key() if any(each.keeper for each in leaving) else self.keepers_key
                programs = tuple(each for each in self.programs if each.made_by != device_id)
                saved = replace(self._saved, devices=staying, programs=programs)
                self._save(replace(saved, codes=Codes.random(), keepers_key=key))

    def renew_codes(self) -> None:
        with self._lock:
            self._save(replace(self._saved, codes=Codes.random(), keepers_key=_new_key()))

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
        self._saved, self.is_saved = saved, True


def _new_key() -> str:
    return secrets.token_urlsafe(16)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
