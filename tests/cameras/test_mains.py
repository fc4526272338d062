import pytest

from companion.cameras import mains
from companion.cameras.mains import mains_hertz

ZONES = "# A comment\nSE\t+5920+01803\tEurope/Stockholm\nUS\t+415100-0873900\tAmerica/Chicago\tCentral\n"


@pytest.mark.parametrize(
    ("zone", "said", "hertz"),
    [
        ("Europe/Stockholm", "", 50),
        ("America/Chicago", "", 60),
        ("Etc/UTC", "", None),
        ("Europe/Stockholm", "60", 60),
        ("America/Chicago", "fifty", 60),
    ],
)
def test_the_mains_are_as_the_owner_says_or_else_as_in_the_time_zone(
    zone, said, hertz, tmp_path, monkeypatch
):
    monkeypatch.setenv("DICE_COMPANION_MAINS_HERTZ", said)
    monkeypatch.setattr(mains, "ZONES", tmp_path / "zone.tab")
    mains.ZONES.write_text(ZONES)
    mains.LOCAL_TIME.symlink_to(tmp_path / "zoneinfo" / zone)
    assert mains_hertz() == hertz


def test_a_system_without_time_zones_does_not_know(tmp_path, monkeypatch):
    monkeypatch.setattr(mains, "ZONES", tmp_path / "missing")
    assert mains_hertz() is None
