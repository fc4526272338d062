"""Who may come in: this machine, and the devices that have joined."""

import math
import secrets
import threading
import time
from collections.abc import Callable
from datetime import date

from flask import Response, current_app, request
from werkzeug.exceptions import Forbidden, TooManyRequests

from companion.messages import msg, nmsg
from companion.store.pairing import PIN_DIGITS, Device, Pairing
from companion.web.access.addresses import is_this_machine
from companion.web.context import wording

COOKIE = "dice_companion_device"
COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow. Each visit renews it.
FREE_TRIES = 5
FIRST_WAIT, LONGEST_WAIT = 30, 900
PRESENT_SECONDS = 60


class Admission:
    """Wrong PINs are counted for all devices together, since a guesser can change address at will."""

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
        """A screen that shows the table is heard from at each beat of its stream."""
        return self._now() - self._last_heard.get(device.id, -math.inf) < PRESENT_SECONDS

    def check_code(self, code: str) -> None:
        """Takes the PIN or the QR code's key."""
        codes, code = self.pairing.codes, "".join(code.split())
        with self._lock:
            if len(code) == PIN_DIGITS:
                self._check_pin(code, codes.pin)
            elif not _same(code, codes.key):
                raise Forbidden(wording()(msg("That code is not in use. Type the PIN, which has 6 digits.")))
            self._wrong, self._shut_until = 0, -math.inf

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


def this_screen() -> str:
    device = this_device()
    return device.id if device else "this machine"


def today() -> date:
    """By the visitor's own clock, which every page puts in a cookie, or else by ours."""
    try:
        return date.fromisoformat(request.cookies.get("today", ""))
    except ValueError:
        return date.today()


def is_welcome() -> bool:
    """Only the socket's own address counts: anybody can write a forwarding header."""
    return this_device() is not None or is_this_machine(request.remote_addr or "")


def hand_over(secret: str, response: Response) -> None:
    response.set_cookie(COOKIE, secret, COOKIE_SECONDS, httponly=True, samesite="Lax")


def _same(typed: str, code: str) -> bool:
    return secrets.compare_digest(typed.encode(), code.encode())
