import os
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

import click

from companion.cameras.camera import Camera, CameraFault
from companion.cameras.choice import camera_named, on_a_pi
from companion.cameras.offer import cameras_for
from companion.cameras.pushed import PushedCamera
from companion.cameras.simulated import SimulatedTable
from companion.cli.options import camera_option, data_dir_option, port_option
from companion.cli.output import words
from companion.cli.reachability import network
from companion.cli.running import Answer, invitation_of_server, status_of_server
from companion.messages import Message, Refusal, msg, nmsg
from companion.store.backups import ROOM_FOR_MOVES, backups_in
from companion.store.camera_choice import camera_choice_file
from companion.store.crops import CropStore
from companion.store.database import DATABASE, check, check_sqlite
from companion.store.faults import Damaged, faults
from companion.store.optional_files import OptionalFile, Unreadable
from companion.store.profiles import calibrated_cameras, profile_file
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Picture

TEST_FACES = [1, 3, 4, 6, 6]
SLOW_READ_MS = 1000
CAMERA_TRIES = 4  # A Pi's camera is silent while it focuses.
LOADED_LIBRARIES = Path("/proc/self/maps")
REFERENCE_BLAS = b"/blas/libblas.so"  # Where Debian keeps it.

T = TypeVar("T")


@click.command()
@camera_option
@port_option
@data_dir_option
def doctor(camera: str, port: int, data_dir: Path) -> None:
    """Check the camera, model, calibration, taught dice, storage, ports and network, and say what to fix."""
    running = status_of_server(port)
    results = [
        _report(msg("Camera"), lambda: _camera_of(running) if running else _camera(camera, data_dir)),
        _report(msg("Model"), _model),
        _report(msg("Tray"), lambda: _calibration(data_dir)),
        _report(msg("Dice"), lambda: _taught_dice(data_dir)),
        _report(msg("Storage"), lambda: _storage(data_dir)),
        _report(msg("Port"), lambda: _port(port, running)),
        _report(msg("Network"), network),
    ]
    if running:
        results.append(_report(msg("Phone"), lambda: _phone(port)))
    if not all(results):
        sys.exit(1)


def _report(part: Message, examine: Callable[[], Message]) -> bool:
    """Runs and prints one check, and returns whether it passed. A check fails by raising a `Refusal`."""
    try:
        is_well, finding = True, examine()
    except Refusal as refusal:
        is_well, finding = False, refusal.message
    mark = click.style("ok ", fg="green") if is_well else click.style("FIX", fg="red", bold=True)
    click.echo(f"{mark} {words(part):8} {words(finding)}")
    return is_well


def _camera(flag: str, folder: Path) -> Message:
    name = _chosen_on_the_page(folder) if flag == "auto" else None
    if (camera := cameras_for(flag)[name] if name else _camera_asked_for(flag)) is None:
        return msg("None is wanted. Throws are typed on the page.")
    if isinstance(camera, PushedCamera):
        return msg("Its frames are sent to the server, which is not running.")
    try:
        height, width = _first_picture(camera).shape[:2]
    except CameraFault:
        if flag == "auto" and not name and not on_a_pi():
            return msg("No webcam answers, so the simulated table is used.")
        raise
    return msg("It gives pictures of {width} by {height}.", width=width, height=height)


def _camera_asked_for(flag: str) -> Camera | None:
    return None if flag == "none" else camera_named(flag)


def _chosen_on_the_page(folder: Path) -> str | None:
    with suppress(Unreadable):  # The page asks again.
        if (choice := camera_choice_file(folder).peek()) and choice.camera in cameras_for("auto"):
            return choice.camera
    return None


def _first_picture(camera: Camera, tries: int = CAMERA_TRIES) -> Picture:
    try:
        with closing(camera.frames()) as frames:
            return next(frames).picture
    except CameraFault:
        if tries == 1:
            raise
        return _first_picture(camera, tries - 1)


def _camera_of(running: Answer) -> Message:
    """Checks the camera through the running server's status, since only one program can open a camera."""
    if fault := running["camera"]["fault"]:
        raise Refusal(msg("The server says: {fault}", fault=fault))
    return msg("The server uses “{source}” and reports no fault.", source=running["camera"]["source"])


def _model() -> Message:
    reader, table = Reader(), SimulatedTable(seed=1)
    table.throw(len(TEST_FACES), TEST_FACES)
    picture = next(frame.picture for frame in table.unpaced_frames() if frame.seconds > 3)
    reader.read(picture, table.die_size)  # The first read pays for warming up.
    started = time.perf_counter()
    reading = reader.read(picture, table.die_size, len(TEST_FACES))
    ms = round(1000 * (time.perf_counter() - started))
    if sorted(reading.faces, key=str) != TEST_FACES:
        raise Refusal(msg("It misread a test picture. Install Dice Companion again."))
    if LOADED_LIBRARIES.exists() and REFERENCE_BLAS in LOADED_LIBRARIES.read_bytes():
        cause = msg("A read took {ms} ms with the slow reference BLAS.", ms=ms)
        advice = msg("Run “sudo apt install libopenblas0-pthread”, and start Dice Companion again.")
        raise Refusal(msg("{problem} {advice}", problem=cause, advice=advice))
    if ms > SLOW_READ_MS:
        raise Refusal(msg("A read took {ms} ms. Check the power supply, cooling and other programs.", ms=ms))
    return msg("It read a test picture of five dice in {ms} ms.", ms=ms)


def _calibration(folder: Path) -> Message:
    if not (cameras := calibrated_cameras(folder)):
        return msg("No camera is calibrated, so dice count anywhere in the picture.")
    for camera in cameras:
        _peek(profile_file(folder, camera), msg("Then calibrate the camera again."))
    return msg("There is a calibration for {cameras}.", cameras=cameras)


def _taught_dice(folder: Path) -> Message:
    crops = CropStore(folder)
    for name in (names := crops.names()):
        _peek(crops.file(name), msg("The other pictures are still used."))
    return nmsg(
        "The reader has learnt from {n} picture.", "The reader has learnt from {n} pictures.", len(names)
    )


def _peek(file: OptionalFile[T], then: Message) -> T | None:
    try:
        return file.peek()
    except Unreadable as error:
        raise Refusal(
            msg("{file} is damaged. Start Dice Companion again. {then}", file=str(file.path), then=then)
        ) from error


def _storage(folder: Path) -> Message:
    check_sqlite()
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.access(path, os.F_OK))
    with faults():
        free = shutil.disk_usage(nearest).free
        if free < ROOM_FOR_MOVES:
            raise Refusal(msg("The disk that holds {folder} is full. Make room on it.", folder=str(folder)))
    _check_writing(nearest)
    if (folder / DATABASE).exists():
        _check_games(folder)
    return nmsg(
        "{folder} is sound, with {free} MB free and {n} backup.",
        "{folder} is sound, with {free} MB free and {n} backups.",
        len(backups_in(folder)),
        folder=str(folder),
        free=free // 1_000_000,
    )


def _check_writing(folder: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        advice = msg("Check who owns it. An SD card that turns read-only by itself is worn out.")
        raise Refusal(
            msg("{folder} cannot be written. {advice}", folder=str(folder), advice=advice)
        ) from error


def _check_games(folder: Path) -> None:
    try:
        check(folder)
    except Damaged as damage:
        advice = msg("Start Dice Companion again: it keeps the file and goes on from the newest backup.")
        raise Refusal(msg("{problem} {advice}", problem=damage.message, advice=advice)) from damage


def _port(port: int, running: Answer | None) -> Message:
    if running:
        return msg("Dice Companion is serving on port {port}.", port=port)
    try:
        socket.create_server(("", port)).close()
    except OSError as error:
        problem = msg("Port {port} is taken. Stop the program that has it, or use --port.", port=port)
        raise Refusal(
            msg("{problem} ({cause})", problem=problem, cause=os.strerror(error.errno or 0))
        ) from error
    return msg("Port {port} is free. Dice Companion is not running.", port=port)


def _phone(port: int) -> Message:
    """Asks the server for the phone's address, since HTTPS uses another port if the usual one is taken."""
    if not (address := invitation_of_server(port).get("address")):
        raise Refusal(
            msg("HTTPS is off, so no phone can be the camera. The server said why when it started.")
        )
    return msg(
        "A phone that is to be the camera opens {address}/phone", address=address.removesuffix("/phone")
    )
