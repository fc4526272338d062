"""The launcher's branch for a Pi, with doubles for apt and pip."""

import importlib.util
import shutil
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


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
            run.PYTHON.parent.mkdir(parents=True)
            run.PYTHON.touch()
        return run.failing not in step

    run.SIGNS_OF_A_PI, run.succeeds, run.steps, run.failing = [tmp_path / "model"], succeeds, [], None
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
    pi.PYTHON.parent.mkdir(parents=True)
    pi.PYTHON.touch()
    (pi.VENV / "pyvenv.cfg").write_text("include-system-site-packages = false")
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
