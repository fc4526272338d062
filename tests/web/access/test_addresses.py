"""The address that a phone is sent to, among those of virtual machines and VPNs."""

import mimetypes
from pathlib import PureWindowsPath

import pytest

from companion.cli import reachability
from companion.cli.output import words
from companion.web.access import addresses
from companion.web.app import create_app

HOME = "10.0.0.23"


@pytest.fixture
def machine(monkeypatch):
    def machine(adapters, default):
        monkeypatch.setattr(addresses, "_adapters", lambda: {"127.0.0.1": "lo", **adapters, HOME: "Wi-Fi"})
        monkeypatch.setattr(addresses, "_default_address", lambda: default)

    return machine


@pytest.mark.parametrize(
    ("adapters", "default"),
    [
        ({"192.168.56.1": "VirtualBox Host-Only Ethernet Adapter"}, HOME),
        ({"192.168.122.1": "virbr0", "172.17.0.1": "docker0"}, None),
        ({"192.168.56.1": "Ethernet 2"}, None),
        ({"192.168.1.77": "Ethernet, unplugged"}, HOME),
        ({"100.101.102.103": "en7"}, "100.101.102.103"),
        ({"10.8.0.6": "utun4"}, "10.8.0.6"),
    ],
    ids=["VirtualBox", "no internet", "unnamed", "down", "Tailscale", "VPN"],
)
def test_the_home_networks_address_comes_first_and_the_others_follow(machine, adapters, default):
    machine(adapters, default)
    assert addresses.address_for_others("0.0.0.0", 8000) == f"http://{HOME}:8000"
    assert set(addresses.hosts_for_others("0.0.0.0")[1:]) == set(adapters)


def test_a_phone_can_be_invited_to_another_address(machine, services):
    machine({"192.168.56.1": "vboxnet0"}, HOME)
    client = create_app(services, tls_port=8443).test_client()
    first, second = (client.get(f"/phone/invitation?host={place}").json for place in (0, 1))
    assert first["hosts"] == [HOME, "192.168.56.1"]
    assert second["address"] == "https://192.168.56.1:8443/phone"
    assert client.get("/phone/code.svg?host=1").data != client.get("/phone/code.svg").data
    for gone in ("2", "-1", "x"):
        assert client.get(f"/phone/invitation?host={gone}").json["address"] == f"https://{HOME}:8443/phone"


def test_the_doctor_names_a_vpn_and_a_firewall(machine, monkeypatch, tmp_path):
    monkeypatch.setattr(reachability, "UFW_SETTINGS", tmp_path / "ufw.conf")
    machine({}, HOME)
    assert "seems to be on" not in words(reachability.network())
    machine({"10.8.0.6": "tun0"}, "10.8.0.6")
    reachability.UFW_SETTINGS.write_text("# Set to yes\nENABLED=yes\n")
    finding = words(reachability.network())
    assert all(part in finding for part in (f"at {HOME}", "A VPN seems to be on", "ufw is on", "guest Wi-Fi"))


def test_a_rule_of_windows_firewall_is_known_to_block_python():
    python = PureWindowsPath(r"C:\Python314\python.exe")
    rule = r"v2.10|Action={}|Active=TRUE|Dir=In|Protocol=6|App=c:\python314\python.exe|Name=python.exe|"
    assert reachability.is_blocked(python, [rule.format("Allow"), rule.format("Block")])
    assert not reachability.is_blocked(
        python, [rule.format("Allow"), rule.format("Block").replace("314", "39")]
    )


def test_scripts_have_their_type_whatever_the_registry_says(services):
    mimetypes.add_type("text/plain", ".js")
    with create_app(services).test_client().get("/static/js/play.js") as script:
        assert script.mimetype == "text/javascript"
