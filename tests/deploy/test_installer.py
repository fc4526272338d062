"""What can be checked without installing anything."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"
UNITS = sorted(path for path in DEPLOY.iterdir() if path.suffix in (".service", ".path"))


def complaints_of(*command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    result = subprocess.run(command, capture_output=True, text=True)
    return result.returncode, result.stdout + result.stderr


def test_the_scripts_pass_shellcheck():
    scripts = [DEPLOY / "install.sh", DEPLOY / "dice-companion", DEPLOY.parent / ".ci" / "run"]
    assert complaints_of("shellcheck", *scripts) == (0, "")


def test_the_units_pass_systemd_analyze(tmp_path):
    for unit in UNITS:  # Systemd insists that the program exists, and only the installer makes it.
        (tmp_path / unit.name).write_text(re.sub(r"(?<=ExecStart=)/opt/\S+", "/bin/true", unit.read_text()))
    assert complaints_of("systemd-analyze", "verify", "--recursive-errors=no", *tmp_path.iterdir()) == (0, "")


def test_the_server_makes_the_file_that_the_power_switch_watches():
    switches = {path for unit in UNITS for path in re.findall(r"/run/\S+", unit.read_text())}
    assert switches == {"/run/dice-companion/switch-off"}
    assert "DICE_COMPANION_POWER_SWITCH=/run/" in (DEPLOY / "dice-companion.service").read_text()
