import base64
import json
import time
import tracemalloc
from contextlib import closing
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from companion.cameras.zipped_frames import zipped
from companion.games import find_game
from companion.store import backups
from companion.store.copies import CONTENTS, PIECE
from companion.store.database import DATABASE
from companion.store.profiles import default_profile
from companion.store.store import Store
from companion.table.history.evenings import Evening
from companion.table.services import opened
from companion.web.app import create_app
from tests.rig import random_game, start_pig
from tests.store.power_cuts import CROP, kept_by
from tests.store.test_optional_files import RELEASED


@pytest.fixture(scope="module")
def old_card(tmp_path_factory):
    """Its copy, what it kept, and its secrets. Its clock was far ahead."""
    with (
        pytest.MonkeyPatch.context() as patched,
        opened(tmp_path_factory.mktemp("old"), {"none": None}) as services,
    ):
        patched.setattr(services.table, "_lowest_next_version", time.time_ns() // 500_000)
        services.table.store.add_to_history(*random_game(find_game("pig"), Random(1)))
        start_pig(services.table, "roll 4", "roll 5")
        services.characters.colours.remember({"Ann": 7})
        services.camera_loop.profiles.save(None, replace(default_profile(), stop=(0.5, 0.5)))
        services.learning.crops.add([CROP, CROP])
        download = create_app(services).test_client().get("/copy/download")
        return download.data, kept_by(services), services.pairing.codes


def send(client, copy, piece=PIECE):
    ticket = client.post("/copy/begin", json={"size": len(copy)}).json["ticket"]
    for at in range(0, len(copy), piece):
        content = base64.b64encode(copy[at : at + piece]).decode()
        assert client.post("/copy/pieces", json={"ticket": ticket, "at": at, "content": content}).json == {}
    return client.post("/copy/restore", json={"ticket": ticket})


def members(copy):
    with ZipFile(BytesIO(copy)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def rezipped(copy, changes=None, around=""):
    with ZipFile(buffer := BytesIO(), "w") as again:
        for name, content in (members(copy) | (changes or {})).items():
            if content is not None:
                again.writestr(around + name, content)
    return buffer.getvalue()


def test_a_new_card_gets_everything_at_once_and_keeps_it(old_card, tmp_path):
    copy, kept, _ = old_card
    with opened(tmp_path, {"none": None}) as services:
        assert send(create_app(services).test_client(), copy, piece=1000).status_code == 200
        assert kept_by(services)["parts"] == kept["parts"]
        assert [face.mark for face in services.learning.reader.taught.faces] == ["6", "6"]
        assert services.table.version > kept["version"]
        assert services.learning.crops.add([CROP]) == ["000003-6.png"]
        now = kept_by(services)
    with opened(tmp_path, {"none": None}) as services:
        assert kept_by(services) == now


def test_the_secrets_stay_behind_and_those_of_the_new_card_stand(old_card, client, services):
    copy, _, codes = old_card
    assert not any(codes.key.encode() in content for content in members(copy).values())
    ours = services.pairing.codes
    assert send(client, copy).status_code == 200
    assert services.pairing.codes == ours


def test_what_was_there_is_set_aside_and_its_version_never_returns(client, services, start):
    start("pig", "roll 2")
    copy = client.get("/copy/download").data
    start("lcr", "roll 1 1 1")
    services.learning.crops.add([CROP])
    stale = services.table.version
    assert "replaced-1" in send(client, copy).json["news"]
    table = client.get("/api/table").json
    assert (table["game"], table["moves"], services.learning.crops.names()) == ("pig", 1, [])
    assert table["version"] > stale
    assert client.post("/api/moves", json={"move": "stop", "version": table["version"]}).status_code == 200
    aside = services.table.store.folder / "replaced-1"
    assert (aside / "dice" / "000001-6.png").exists()
    with closing(Store(aside)) as store:
        assert [game.game for game in store.games().values()] == ["lcr", "pig"]


@pytest.mark.parametrize(
    ("hours", "heading", "games"), [(24 * 30, "The last game night", [2]), (1, "Tonight", [1, 2])]
)
def test_a_restored_evening_is_tonight_only_if_it_is(hours, heading, games, client, services, start):
    start("pig", "roll 2")
    on_another_machine = Evening([1], time=time.time() - 3600 * hours, uptime=10**9)
    services.table.store.set("evening", on_another_machine)
    send(client, client.get("/copy/download").data)
    assert f"<h2>{heading}</h2>" in client.get("/history").text
    start("pig", "roll 2")
    assert services.evenings.latest.games == games


def test_a_copy_and_a_film_are_made_while_the_clock_says_1970(client, services, monkeypatch):
    services.learning.crops.add([CROP])
    monkeypatch.setattr(time, "time", lambda: 60.0)
    assert {CONTENTS, DATABASE, "dice/000001-6.png"} == set(members(client.get("/copy/download").data))
    assert "000000.jpg" in members(b"".join(zipped([b"JPEG"], {})))


def test_a_copy_that_was_unpacked_and_zipped_again_is_taken(old_card, client):
    assert send(client, rezipped(old_card[0], around="My copy/")).status_code == 200


def with_database(copy, change):
    return rezipped(copy, {DATABASE: change(members(copy)[DATABASE])})


def with_contents(copy, **contents):
    return rezipped(copy, {CONTENTS: json.dumps(contents), "pairing.json": b"{}", "../learnt.npz": b""})


NOT_WHOLE, NEWER = "not a whole copy", "newer Dice Companion"
BAD = {
    "empty": (lambda copy: b"", NOT_WHOLE),
    "a transcript": (lambda copy: b"game pig\n", NOT_WHOLE),
    "cut short": (lambda copy: copy[:-30], NOT_WHOLE),
    "without its start": (lambda copy: copy[300:], NOT_WHOLE),
    "a changed byte": (lambda copy: copy[:-900] + bytes([copy[-900] ^ 1]) + copy[-899:], NOT_WHOLE),
    "another zip": (lambda copy: rezipped(copy, {CONTENTS: None}), NOT_WHOLE),
    "nested": (lambda copy: rezipped(copy, {CONTENTS: '{"x":' + "[" * 20_000}), NOT_WHOLE),
    "no games": (lambda copy: rezipped(copy, {DATABASE: None}), NOT_WHOLE),
    "empty games": (lambda copy: with_database(copy, lambda data: b""), NOT_WHOLE),
    "a bad record": (
        lambda copy: with_database(copy, lambda data: data.replace(b'"Cy":', b'"Cy";')),
        NOT_WHOLE,
    ),
    "a missing crop": (lambda copy: rezipped(copy, {"dice/000001-6.png": None}), NOT_WHOLE),
    "a bad profile": (lambda copy: rezipped(copy, {"calibration-none.json": b"{}"}), NOT_WHOLE),
    "a file that is no setting": (
        lambda copy: with_contents(copy, format=1, settings=["pairing.json"]),
        NOT_WHOLE,
    ),
    "a file outside": (lambda copy: with_contents(copy, format=1, settings=["../learnt.npz"]), NOT_WHOLE),
    "a newer format": (lambda copy: with_contents(copy, format=2), NEWER),
    "a newer schema": (lambda copy: with_database(copy, lambda data: data[:63] + b"c" + data[64:]), NEWER),
}


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(old_card, client, services, start):
    start("lcr", "roll 1 1 1")
    before = kept_by(services)
    for name, (spoil, cause) in BAD.items():
        refusal = send(client, spoil(old_card[0]))
        assert (refusal.status_code, cause in refusal.json["error"]) == (422, True), (name, refusal.json)
        assert kept_by(services) == before
    assert not any((services.table.store.folder / name).exists() for name in ("arriving", "replaced-1"))


def test_a_second_sender_puts_an_end_to_the_first(client):
    first, second = (client.post("/copy/begin", json={"size": 9}).json["ticket"] for _ in range(2))
    for ticket, at, status in [(first, 0, 422), (second, 0, 200), (second, 0, 200), (second, 4, 422)]:
        piece = {"ticket": ticket, "at": at, "content": "AAAA"}
        assert client.post("/copy/pieces", json=piece).status_code == status


def test_a_full_disk_still_gives_its_copy_but_takes_none(client, services, start, monkeypatch):
    start("pig", "roll 2")
    with monkeypatch.context() as patched:
        patched.setattr(backups, "ROOM_FOR_MOVES", 10**18)
        copy = client.get("/copy/download").data
        assert "full" in client.post("/copy/begin", json={"size": len(copy)}).json["error"]
    start("lcr")
    send(client, copy)
    assert [move.text for move in services.table.match.moves] == ["roll 2"]


def test_a_copy_with_the_networks_of_an_earlier_release_is_restored(old_card, client, services):
    settings = [*json.loads(members(old_card[0])[CONTENTS])["settings"], "learnt.npz"]
    contents = json.dumps({"format": 1, "settings": settings})
    networks = (RELEASED / "learnt.npz").read_bytes()
    assert (
        send(client, rezipped(old_card[0], {CONTENTS: contents, "learnt.npz": networks})).status_code == 200
    )
    assert len(services.learning.reader.taught.faces) == 2


def test_a_damaged_setting_does_not_spoil_the_copy(client, services):
    first, second = services.learning.crops.add([CROP, CROP])
    services.learning.crops.file(first).path.write_bytes(b"noise")
    assert send(client, client.get("/copy/download").data).status_code == 200
    assert services.learning.crops.names() == [second]


def test_a_large_copy_is_never_in_memory(services, monkeypatch):
    monkeypatch.setattr("companion.store.copies.PIECE", 50_000)
    game, _ = random_game(find_game("pig"), Random(1))
    for seed in range(120):  # Well above Python's own buffers, which are larger in 3.14.
        services.table.store.add_to_history(replace(game, options={"": Random(seed).randbytes(50_000)}), [])
    tracemalloc.start()
    ticket, at = services.copies.begin(0), 0
    for piece in services.copies.take():
        services.copies.add(ticket, at, piece)
        at += len(piece)
    services.copies.restore(ticket)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert at > 6_000_000
    assert peak < at / 3
