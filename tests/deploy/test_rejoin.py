"""The way back from the hotspot, with doubles for nmcli and iw."""

import pytest

from companion.table.services import opened
from companion.web.server import serving
from deploy import rejoin
from deploy.rejoin import BETWEEN_TRIES, HOTSPOT, LONGEST_BREAK, Hotspot
from tests.rig import fetch

TABLET = "Station 02:00:00:00:00:01 (on wlan0)\n\tinactive time:\t0 ms"
HOME, NEIGHBOUR = r"K\xc3\xb6k: 2", "Next door"


class Radio:
    def __init__(self):
        self.active, self.stations, self.in_range, self.tried = HOTSPOT, "", [NEIGHBOUR, HOME], []
        self.takes_the_password, self.joining_during_a_scan = True, ""
        self.profiles = {
            HOTSPOT: {"ssid": "Dice Companion", "mode": "ap", "hidden": "no"},
            "home": {"ssid": "Kök: 2", "mode": "infrastructure", "hidden": "no"},
        }

    def __call__(self, *command):
        match command:
            case "nmcli", "-g", "GENERAL.DEVICES", "connection", "show", name:
                return "wlan0" if name == self.active else ""
            case "nmcli", "-g", "UUID,TYPE,AUTOCONNECT", "connection", "show":
                wireless = [f"{name}:802-11-wireless:yes" for name in self.profiles]
                return "\n".join(["cable:802-3-ethernet:yes", "unwanted:802-11-wireless:no", *wireless])
            case "nmcli", "--escape", "no", "-g", field, "connection", "show", name:
                return self.profiles[name][field.removeprefix("802-11-wireless.")]
            case "nmcli", "--wait", _, "connection", "up", name:
                self.tried.append(name)
                self.active = name if name == HOTSPOT or self.takes_the_password else None
                return self.active
            case "iw", "dev", "wlan0", "station", "dump":
                return self.stations
            case "iw", "dev", "wlan0", "scan", "ap-force":
                self.stations = self.joining_during_a_scan
                return self.in_range and "".join(f"BSS 02:00\n\tSSID: {name}\n" for name in self.in_range)
        pytest.fail(f"Unknown: {command}")


@pytest.fixture
def radio(monkeypatch):
    monkeypatch.setattr(rejoin, "output_of", radio := Radio())
    return radio


@pytest.fixture
def port(tmp_path, monkeypatch):
    with opened(tmp_path, {"none": None}) as services, serving(services, "127.0.0.1", 0) as port:
        monkeypatch.setattr(rejoin, "PORT", port)
        yield port


def start_a_game(port):
    return fetch(port, "/api/games", {"game": "pig", "players": ["Ann", "Bo"]})[1]


def left_by_a_tablet(radio):
    hotspot, radio.stations = Hotspot(), TABLET
    hotspot.look(0)
    radio.stations = ""
    return hotspot


def test_it_goes_home_once_home_is_back_and_is_then_left_alone(radio):
    hotspot, radio.in_range = Hotspot(), [NEIGHBOUR]
    hotspot.look(0)
    assert radio.tried == []
    radio.in_range.append(HOME)
    hotspot.look(30)
    hotspot.look(2 * BETWEEN_TRIES)
    assert radio.tried == ["home"]


@pytest.mark.parametrize("use", [{"stations": TABLET}, {"stations": None}, {"joining_during_a_scan": TABLET}])
def test_it_stays_while_a_device_is_on_the_hotspot_or_may_be(radio, use):
    vars(radio).update(use)
    Hotspot().look(0)
    assert radio.tried == []


def test_a_game_keeps_the_hotspot_while_its_tablet_sleeps_but_not_for_ever(radio, port):
    start_a_game(port)
    hotspot = left_by_a_tablet(radio)
    hotspot.look(LONGEST_BREAK - 1)
    assert radio.active == HOTSPOT
    hotspot.look(LONGEST_BREAK)
    assert radio.active == "home"


def test_with_no_game_on_it_goes_home_when_the_last_device_has_left(radio, port):
    left_by_a_tablet(radio).look(30)
    assert radio.active == "home"


def test_a_finished_game_keeps_nothing(radio, port):
    table = start_a_game(port)
    for move in ["roll 6"] * 17 + ["stop"]:
        if not table["over"]:
            table = fetch(port, "/api/moves", {"move": move, "version": table["version"]})[1]
    assert table["over"]
    left_by_a_tablet(radio).look(30)
    assert radio.active == "home"


def test_a_game_that_a_power_cut_took_off_the_home_network_is_taken_back_there(radio, port):
    start_a_game(port)
    Hotspot().look(0)
    assert radio.active == "home"


def test_a_network_that_refuses_costs_the_hotspot_only_a_try_now_and_then(radio):
    hotspot, radio.takes_the_password = Hotspot(), False
    for now in range(0, BETWEEN_TRIES + 1, 30):
        hotspot.look(now)
    assert radio.tried == ["home", HOTSPOT] * 2


@pytest.mark.parametrize(("in_range", "hidden"), [(None, "no"), ([NEIGHBOUR], "yes")])
def test_a_network_that_cannot_be_seen_from_the_hotspot_is_tried(radio, in_range, hidden):
    radio.in_range, radio.profiles["home"]["hidden"] = in_range, hidden
    Hotspot().look(0)
    assert radio.active == "home"


def test_a_command_that_fails_or_is_missing_gives_no_answer():
    answers = [rejoin.output_of(*command) for command in (["echo", "Kök "], ["false"], ["no-such-command"])]
    assert answers == ["Kök ", None, None]
