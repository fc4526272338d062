"""Holds a double of picamera2 to the signatures of the real one, which cannot be imported without libcamera.

To record them anew, from wheels that pip fetches: `.venv/bin/python -m tests.cameras.signatures`.
"""

import ast
import json
import subprocess
import sys
import tempfile
from inspect import Parameter, Signature
from pathlib import Path

RECORD = Path(__file__).with_name("picamera2.json")
VERSIONS = ["0.3.31", "0.3.38"]  # Bookworm's, and the newest.
USED = """__init__ camera_configuration camera_controls cancel_all_and_flush capture_array
    capture_metadata close configure create_video_configuration global_camera_info sensor_modes set_controls
    start""".split()  # noqa: SIM905


class Checked:
    """Passes on only what every recorded version would accept."""

    def __init__(self, double):
        self._double, self._versions = double, json.loads(RECORD.read_text()).values()

    def __call__(self, *args, **kwargs):
        self._check("__init__", args, kwargs)
        return Checked(self._double(*args, **kwargs))

    def __getattr__(self, name):
        if not all(name in members for members in self._versions):
            raise AttributeError(f"{name} is not recorded for picamera2. If it exists, add it to USED.")
        if all(members[name] is None for members in self._versions):
            return getattr(self._double, name)

        def checked(*args, **kwargs):
            self._check(name, args, kwargs)
            return getattr(self._double, name)(*args, **kwargs)

        return checked

    def _check(self, name, args, kwargs):
        for members in self._versions:
            Signature([parameter(word) for word in members[name].split()]).bind(*args, **kwargs)


def parameter(word):
    default = None if word.endswith("?") else Parameter.empty
    return Parameter(word.rstrip("?"), Parameter.POSITIONAL_OR_KEYWORD, default=default)


def described(function):
    """Its parameters, with a question mark on the optional ones. None for a property."""
    if "property" in map(ast.unparse, function.decorator_list):
        return None
    names = [argument.arg for argument in function.args.args if argument.arg != "self"]
    required = len(names) - len(function.args.defaults)
    return " ".join(name + "?" * (place >= required) for place, name in enumerate(names))


def members_in(version):
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", folder]
        subprocess.run([*pip, f"picamera2=={version}"], check=True)
        module = ast.parse(Path(folder, "picamera2", "picamera2.py").read_text())
    [camera] = [node for node in module.body if getattr(node, "name", "") == "Picamera2"]
    return {node.name: described(node) for node in camera.body if getattr(node, "name", "") in USED}


if __name__ == "__main__":
    RECORD.write_text(json.dumps({version: members_in(version) for version in VERSIONS}, indent=2) + "\n")
