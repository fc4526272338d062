"""A tablet with an address of its own, and nothing pretended."""

import os
import shlex
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from companion.store.pairing import Pairing
from tests.rig import chromium
from tests.web.page.conftest import NO_CHANCES

ADDRESSES = {"pi": "192.168.7.1", "tablet": "192.168.7.2"}
PAGE = f"http://{ADDRESSES['pi']}:8000"
SECURE = f"https://{ADDRESSES['pi']}:8443"
SEND = """async (path, body) => {
    const headers = { "Content-Type": "application/json" };
    return (await fetch(path, body && { method: "POST", headers, body: JSON.stringify(body) })).status;
}"""


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


@pytest.fixture
def inside():
    """How to run a command on each of two hosts with a cable between them.

    Neither is the machine itself: a new address there would make other tests' browsers drop their requests.
    """
    spaces = {host: f"dice-{host}-{os.getpid()}" for host in ADDRESSES}
    with ExitStack() as stack:
        try:
            for space in spaces.values():
                ip(f"netns add {space}")
                stack.callback(ip, f"netns delete {space}")
            ip(f"-n {spaces['pi']} link add cable type veth peer name cable netns {spaces['tablet']}")
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("Network namespaces cannot be made here")
        for host, space in spaces.items():
            ip(f"-n {space} address add {ADDRESSES[host]}/24 dev cable")
            ip(f"-n {space} link set cable addrgenmode none")  # An IPv6 address would come a moment later.
            ip(f"-n {space} link set cable up")
            ip(f"-n {space} link set lo up")
        yield {host: ["ip", "netns", "exec", space] for host, space in spaces.items()}


@pytest.fixture
def pairing(inside, tmp_path):
    """Of a server that has started."""
    serve = [sys.executable, "-m", "companion", "serve", "--camera", "none", "--data-dir", tmp_path / "data"]
    with subprocess.Popen([*inside["pi"], *serve], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert PAGE in server.stdout.readline()
            yield Pairing(tmp_path / "data")
        finally:
            server.terminate()
            server.communicate()


@pytest.fixture
def tablet(browser, inside, tmp_path):
    program = chromium() or browser.browser_type.executable_path
    launcher = tmp_path / "browser"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*inside["tablet"], program])} "$@"\n')
    launcher.chmod(0o700)
    with closing(browser.browser_type.launch(executable_path=launcher)) as distant:
        page = distant.new_page(reduced_motion="reduce", ignore_https_errors=True)
        page.add_init_script(NO_CHANCES)
        yield page


def test_another_address_joins_plays_by_http_and_keeps_by_https(pairing, tablet):
    def status_of(*request):
        return tablet.evaluate(f"request => ({SEND})(...request)", request)

    assert tablet.goto(PAGE).status == 401
    assert status_of("/api/table") == 401
    assert status_of("/api/games", {"game": "lcr", "players": ["Ann", "Bo", "Cy"]}) == 401

    tablet.fill("#pin", pairing.codes.pin)
    tablet.click("[data-game=pig]")  # The library is shown, so the refused game was not started.
    tablet.click("text=Start the game")
    tablet.click(".key[data-face='1']")
    tablet.wait_for_selector("#turn h2:has-text('Player 2')")
    assert status_of("/api/table") == 200
    assert status_of("/copy/download") == status_of("/devices/renew", {}) == 403

    tablet.goto(f"{SECURE}/devices")
    tablet.get_by_text("scan the keeper’s code").wait_for()
    tablet.goto(f"{SECURE}/keeper#{pairing.keepers_key}")
    tablet.wait_for_selector("body[data-keeper] #turn h2")
    assert status_of("/copy/download") == 200

    tablet.goto(PAGE)
    assert status_of("/devices/renew", {}) == 403
    tablet.wait_for_selector("#turn h2")
    tablet.click("#menu")
    tablet.get_by_role("link", name="For keepers").click()
    tablet.wait_for_selector("body[data-keeper]")
    tablet.get_by_role("link", name="Keep a copy").wait_for()
    assert tablet.url.startswith(SECURE)
