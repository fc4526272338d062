"""The first release, taken from git, as a baseline."""

import shutil
import subprocess
import sys

COMMIT = "84fb78f"


def unpack(folder):
    archive = folder.with_suffix(".tar")
    subprocess.run(["git", "archive", "--output", archive, COMMIT], check=True)
    shutil.unpack_archive(archive, folder)


def command_in(folder):
    start = f"import os, runpy; os.chdir({str(folder)!r}); runpy.run_module('companion', run_name='__main__')"
    return [sys.executable, "-c", start]
