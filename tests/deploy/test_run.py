"""The launchers, with doubles for apt and pip."""

import importlib.util
import os
import shutil
import subprocess
import sys
from contextlib import closing
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
OFFLINE = "WARNING: Retrying after NewConnectionError\nERROR: No matching distribution found for hatchling"


def make_venv(run, settings=""):
    run.PYTHON.parent.mkdir(parents=True, exist_ok=True)
    run.PYTHON.touch()
    (run.VENV / "pyvenv.cfg").write_text(f"home = {Path(sys.executable).parent}\n{settings}")


@pytest.fixture
def pi(tmp_path):
    """A copy of the launcher that believes it is on a Pi, and only notes its steps."""
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    loader = SourceFileLoader("run", str(tmp_path / "run"))
    loader.exec_module(run := importlib.util.module_from_spec(importlib.util.spec_from_loader("run", loader)))
    (tmp_path / "model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")

    def succeeds(*command):
        run.steps.append(step := [str(word) for word in command])
        if "venv" in step:
            make_venv(run)
        return run.failing not in step

    run.SIGNS_OF_A_PI, run.succeeds, run.steps, run.failing = [tmp_path / "model"], succeeds, [], None
    run.complaint, run.complaint_of = OFFLINE, lambda *command: None if succeeds(*command) else run.complaint
    run.is_installed_by_apt = lambda package: package == "python3-numpy"
    return run


def words_of(run, tool):
    return [word for step in run.steps if tool in step for word in step]


def test_apt_supplies_all_that_touches_numpy_and_pip_the_rest(pi):
    pi.install(testing=False)
    assert {"python3-picamera2", "python3-opencv", "python3-sklearn"} <= set(words_of(pi, "apt-get"))
    assert {"libopenblas0-pthread", "python3-cryptography"} <= set(words_of(pi, "apt-get"))
    assert "python3-numpy" not in words_of(pi, "apt-get")
    assert {"/usr/bin/python3", "--system-site-packages"} <= set(words_of(pi, "venv"))
    from_pip = words_of(pi, "pip")
    assert not [
        word
        for word in from_pip
        if word.startswith(("numpy", "opencv", "scikit", "scipy", "crypto", "pytest"))
    ]
    assert any(word.startswith("msgspec") for word in from_pip)
    assert pi.steps[-1][-3:] == ["--no-deps", "--editable", str(pi.ROOT)]


def test_windows_finds_the_project_whatever_letters_its_path_has(pi):
    (note := pi.VENV / "Lib/site-packages/_editable_impl_dice_companion.pth").parent.mkdir(parents=True)
    note.write_text("C:\\Ágnes\\dice-companion", encoding="utf-8")
    pi.install_elsewhere(testing=False)
    assert (note.parent / note.read_text(encoding="ascii").strip()).resolve() == pi.ROOT


def test_it_installs_again_only_when_the_project_changes(pi):
    pi.install(testing=False)
    pi.steps.clear()
    pi.install(testing=False)
    assert pi.steps == []
    with (pi.ROOT / "pyproject.toml").open("a") as project:
        project.write("\n")
    pi.install(testing=False)
    assert words_of(pi, "pip")


def test_a_venv_that_would_hide_picamera2_is_made_anew(pi):
    make_venv(pi, "include-system-site-packages = false")
    pi.install(testing=False)
    assert "--system-site-packages" in words_of(pi, "venv")


@pytest.mark.parametrize(
    ("tool", "advice"), [("apt-get", "sudo apt install python3-picamera2"), ("pip", "internet")]
)
def test_a_failed_step_says_what_to_do_and_is_tried_again(tool, advice, pi):
    pi.failing = tool
    for _ in range(2):
        with pytest.raises(SystemExit, match=advice):
            pi.install(testing=False)


def test_another_computer_gets_everything_from_pip(pi):
    pi.SIGNS_OF_A_PI[0].write_bytes(b"Some other board")
    pi.install(testing=False)
    assert not words_of(pi, "apt-get")
    assert "--no-deps" not in words_of(pi, "pip")
    assert {"--only-binary", ":all:"} <= set(words_of(pi, "pip"))
    assert "--quiet" not in words_of(pi, "pip")


@pytest.mark.parametrize(
    ("complaint", "cause"),
    [
        ("ERROR: No matching distribution found for opencv-python-headless", "64-bit Python"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("HINT: This system does not have Windows Long Path support enabled", "too long"),
        ("SSLError: [SSL: CERTIFICATE_VERIFY_FAILED]\nERROR: No matching distribution", "date"),
        ("ERROR: Something new", "lines above"),
    ],
)
def test_the_internet_is_not_blamed_for_other_faults(complaint, cause, pi):
    pi.failing, pi.complaint = "pip", complaint
    with pytest.raises(SystemExit, match=cause) as failure:
        pi.install(testing=False)
    assert "internet" not in str(failure.value)


def test_a_venv_is_made_anew_when_its_python_has_been_removed(pi):
    pi.install(testing=False)
    pi.steps.clear()
    (pi.VENV / "pyvenv.cfg").write_text(f"home = {pi.ROOT / 'gone'}\ninclude-system-site-packages = true")
    pi.install(testing=False)
    assert words_of(pi, "venv")


def test_a_second_start_does_not_install_beside_the_first(pi):
    with closing(pi.locked()), pytest.raises(SystemExit, match="another window"):
        pi.install(testing=False)
    assert pi.steps == []


@pytest.mark.parametrize(
    ("has_python", "status", "said"), [(True, 0, "ran doctor"), (False, 1, "python.org")]
)
def test_the_macs_launcher_hands_over_or_says_how_to_get_python(tmp_path, has_python, status, said):
    (folder := tmp_path / "Åsa’s games").mkdir()
    (programs := tmp_path / "bin").mkdir()
    (programs / "cat").symlink_to(shutil.which("cat"))
    (programs / "python3").symlink_to(sys.executable if has_python else shutil.which("false"))
    launcher = Path(shutil.copy(ROOT / "Start on a Mac.command", folder))
    launcher.write_text(launcher.read_text().replace("/usr/local/bin", os.fspath(programs)))
    (folder / "run").write_text("import sys; print('ran', *sys.argv[1:])")
    done = subprocess.run([launcher, "doctor"], env={"PATH": programs}, capture_output=True, text=True)
    assert done.returncode == status
    assert said in done.stdout


def test_the_windows_launcher_has_the_line_ends_that_its_labels_need():
    script = (ROOT / "Start on Windows.bat").read_bytes()
    assert script.count(b"\n") == script.count(b"\r\n") > 0
