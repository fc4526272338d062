"""What can be checked without installing anything."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
CI = DEPLOY.parent / ".ci"
UNITS = sorted(path for path in DEPLOY.iterdir() if path.suffix in (".service", ".path"))


def complaints_of(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    result = subprocess.run(command, capture_output=True, text=True)
    return result.returncode, result.stdout + result.stderr


def test_the_scripts_pass_shellcheck():
    scripts = [
        DEPLOY / "install.sh",
        DEPLOY / "dice-companion",
        *(CI / name for name in ("run", "try-arm64", "check-wheels")),
        DEPLOY.parent / "Start on a Mac.command",
    ]
    assert complaints_of("shellcheck", *scripts) == (0, "")


def test_the_units_pass_systemd_analyze(tmp_path):
    for unit in UNITS:  # Systemd insists that the program exists, and only the installer makes it.
        (tmp_path / unit.name).write_text(
            re.sub(r"(?<=ExecStart=)(/opt/|/usr/bin/python)\S+", "/bin/true", unit.read_text())
        )
    assert complaints_of("systemd-analyze", "verify", "--recursive-errors=no", *tmp_path.iterdir()) == (0, "")


def test_the_server_makes_the_file_that_the_power_switch_watches():
    switches = {path for unit in UNITS for path in re.findall(r"/run/\S+", unit.read_text())}
    assert switches == {"/run/dice-companion/switch-off"}
    assert "DICE_COMPANION_POWER_SWITCH=/run/" in (DEPLOY / "dice-companion.service").read_text()


def test_the_service_is_watched_and_leaves_the_choice_of_camera_to_the_page():
    unit = (DEPLOY / "dice-companion.service").read_text()
    assert re.search(r"^ExecStart=\S+ serve$", unit, re.MULTILINE)
    assert {"Type=notify", "WatchdogSec=30", "Restart=on-failure"} <= set(unit.splitlines())
    assert "AF_UNIX" in re.search("RestrictAddressFamilies=.*", unit)[0]


@pytest.fixture
def installer(tmp_path):
    """Runs some of its functions, on files in a folder of ours, with doubles for the system's commands."""
    doubles = """
        HOTSPOT_PROFILE=profile HOTSPOT_SETTINGS=settings UNIT_FOLDER=.
        apt-get() { :; }
        systemctl() { echo systemctl "$@"; }
        raspi-config() { echo raspi-config "$@"; [[ $3 != XX ]]; }
        iw() { printf 'global\\ncountry %s: DFS-UNSET\\n\\nphy#0\\ncountry 99: DFS-UNSET\\n' "$COUNTRY"; }
        nmcli() { if [[ ${3-} == modify ]]; then cat; fi; echo "$@"; }
    """

    def installer(commands, country="00"):
        script = f'source "$1"; COUNTRY={country}; {doubles} {commands}'
        command = ["bash", "-c", script, "install.sh", DEPLOY / "install.sh"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return installer


@pytest.mark.parametrize(("given", "advice"), [("", "--hotspot SE"), ("xx", "could not set")])
def test_no_hotspot_is_made_without_a_country(installer, tmp_path, given, advice):
    result = installer(f"add_hotspot {given}")
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])
    assert advice in result.stderr


@pytest.mark.parametrize(("given", "known"), [("no", "00"), ("", "SE")])
def test_a_hotspot_takes_the_country_that_is_given_or_known(installer, tmp_path, given, known):
    result = installer(f"add_hotspot {given}", known)
    assert result.returncode == 0
    assert re.findall("do_wifi_country (.*)", result.stdout) == (["NO"] if given else [])
    assert "wifi-sec.pmf disable" in (tmp_path / "profile").read_text()
    assert (tmp_path / "profile").stat().st_mode & 0o777 == 0o600


def test_an_upgrade_mends_an_old_hotspot_keeps_its_password_and_makes_no_new_one(installer, tmp_path):
    assert (installer("keep_hotspot").returncode, list(tmp_path.iterdir())) == (0, [])
    (tmp_path / "profile").write_text("psk=0123456789ab\n")
    installer("keep_hotspot")
    assert re.match("psk=0123456789ab\n.*wifi-sec.pmf disable", (tmp_path / "profile").read_text())


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_the_memory_limit_is_switched_on_once_and_the_kernels_options_stay_one_line(installer, tmp_path, end):
    assert "MemoryMax=" in (DEPLOY / "dice-companion.service").read_text()
    assert (installer("KERNEL_OPTIONS=options; count_memory").returncode, list(tmp_path.iterdir())) == (0, [])
    (tmp_path / "options").write_bytes(f"console=tty1 rootwait{end}".encode())
    installer("KERNEL_OPTIONS=options; count_memory; count_memory")
    assert (tmp_path / "options").read_text().splitlines() == ["console=tty1 rootwait cgroup_enable=memory"]


def test_the_way_home_is_removed_with_the_hotspot(installer, tmp_path):
    assert "restart dice-companion-rejoin" in installer("add_hotspot; install_rejoining", "SE").stdout
    assert (tmp_path / "dice-companion-rejoin.service").exists()
    assert "--now dice-companion-rejoin" in installer("remove_hotspot").stdout
    assert list(tmp_path.iterdir()) == []
