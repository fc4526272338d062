"""Who is asking: this machine, a keeper, a device that has joined, a program with a key, or a stranger."""

import math
import re
import secrets
import threading
import time
from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from flask import Response, current_app, request
from werkzeug.exceptions import Forbidden, TooManyRequests

from companion.messages import msg, nmsg
from companion.store.pairing import PIN_DIGITS, Device, Pairing, Program
from companion.web.access.addresses import is_this_machine
from companion.web.context import wording

COOKIE = "dice_companion_device"
KEEPERS_COOKIE = "__Host-dice_companion_keeper"  # A browser sends it by HTTPS alone.
COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow. Each visit renews it.
FREE_TRIES = 5
FIRST_WAIT, LONGEST_WAIT = 30, 900
PRESENT_SECONDS = 60
SIGNS_OF_A_PROXY = re.compile(r"forwarded|^via$|-(real|client|connecting)-ip$", re.IGNORECASE)


class Rights(NamedTuple):
    """What a code gives to the device that shows it."""

    is_a_keeper: bool = False
    invited_by: str = ""


class Admission:
    """Checks devices and codes. Wrong PINs share one count, since a guesser can change address at will."""

    def __init__(self, pairing: Pairing, now: Callable[[], float] = time.monotonic) -> None:
        self.pairing = pairing
        self._now = now
        self._lock = threading.Lock()
        self._wrong = 0
        self._shut_until = -math.inf
        self._last_heard: dict[str, float] = {}  # By device.

    def recognise(self, secret: str) -> Device | None:
        if device := self.pairing.device_with(secret):
            self._last_heard[device.id] = self._now()
        return device

    def is_present(self, device: Device) -> bool:
        """Whether the device was heard from lately. An open stream counts at each heartbeat."""
        return self._now() - self._last_heard.get(device.id, -math.inf) < PRESENT_SECONDS

    def check_code(self, code: str) -> Rights:
        """The rights that a code gives. It may be the PIN, the key of either QR code, or a phone's ticket."""
        if len(code := "".join(code.split())) != PIN_DIGITS:
            return self._rights_of(code)
        with self._lock:
            self._check_pin(code, self.pairing.codes.pin)
            self._wrong, self._shut_until = 0, -math.inf
        return Rights()

    def _rights_of(self, key: str) -> Rights:
        codes = self.pairing.codes
        keys = {codes.key: Rights(), self.pairing.keepers_key: Rights(is_a_keeper=True)}
        for device in self.pairing.devices:
            keys[codes.ticket_from(device.id)] = Rights(invited_by=device.invited_by or device.id)
        for known, rights in keys.items():
            if _same(key, known):
                return rights
        raise Forbidden(wording()(msg("That code is not in use. Type the PIN, which has 6 digits.")))

    def _check_pin(self, typed: str, pin: str) -> None:
        if (seconds := math.ceil(max(0, self._shut_until - self._now()))) > 0:
            wait = nmsg(
                "Too many wrong PINs. Wait {n} minute, or scan the QR code.",
                "Too many wrong PINs. Wait {n} minutes, or scan the QR code.",
                math.ceil(seconds / 60),
            )
            raise TooManyRequests(wording()(wait), retry_after=seconds)
        if not _same(typed, pin):
            self._wrong += 1
            if self._wrong >= FREE_TRIES:
                wait_seconds = min(FIRST_WAIT * 2 ** (self._wrong - FREE_TRIES), LONGEST_WAIT)
                self._shut_until = self._now() + wait_seconds
            raise Forbidden(wording()(msg("That is not the PIN.")))


def admission() -> Admission:
    found: Admission = current_app.extensions["admission"]
    return found


def this_device() -> Device | None:
    return admission().recognise(request.cookies.get(COOKIE, ""))


def key_shown() -> str:
    """The request's key, if any. The overlay's is in its address, since a browser source sends no header."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return key.strip()
    return request.args.get("key", "") if request.blueprint == "overlay" else ""


def this_program() -> Program | None:
    return admission().pairing.program_with(key_shown())


def this_screen() -> str:
    device = this_device()
    return device.id if device else "this machine"


def today() -> date:
    """Today's date by the visitor's clock, which every page puts in a cookie, or else by ours."""
    try:
        return date.fromisoformat(request.cookies.get("today", ""))
    except ValueError:
        return date.today()


def is_local() -> bool:
    """Whether the request is from this machine, and not by way of a proxy on it."""
    is_forwarded = any(map(SIGNS_OF_A_PROXY.search, request.headers.keys()))
    return not is_forwarded and is_this_machine(request.remote_addr or "")


def is_private() -> bool:
    """Whether nobody on the network can read the request or its answer."""
    return request.is_secure or is_local()


def is_admitted() -> bool:
    return bool(this_device() or this_program() or is_local())


def is_keeper() -> bool:
    """Whether the request has a keeper's rights. Plain HTTP from another machine never has."""
    device, secret = this_device(), request.cookies.get(KEEPERS_COOKIE, "")
    return is_local() or bool(request.is_secure and device and device.has_keeper_secret(secret))


def set_cookie(cookie: str, secret: str, response: Response) -> None:
    is_secure = cookie == KEEPERS_COOKIE
    response.set_cookie(cookie, secret, COOKIE_SECONDS, secure=is_secure, httponly=True, samesite="Lax")


def _same(typed: str, code: str) -> bool:
    return secrets.compare_digest(typed.encode(), code.encode())
