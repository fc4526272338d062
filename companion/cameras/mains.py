"""The local mains frequency, which sets how fast lamps flicker. No supported camera detects it."""

import os
from contextlib import suppress
from pathlib import Path

LOCAL_TIME, ZONES = Path("/etc/localtime"), Path("/usr/share/zoneinfo/zone.tab")
# Japan has both, in one time zone, and is taken for Tokyo's 50.
AT_60_HERTZ = (
    "AS AW BM BR BS BZ CA CO CR CU DO EC GT GU GY HN HT KR KY LR MX NI PA PE PH PR SA SR SV TT TW US VE VI"
)


def mains_hertz() -> int | None:
    """50 or 60, from the environment or else from the time zone's country. None if neither tells."""
    if (said := os.environ.get("DICE_COMPANION_MAINS_HERTZ")) in ("50", "60"):
        return int(said)
    if country := _country():
        return 60 if country in AT_60_HERTZ.split() else 50
    return None


def _country() -> str | None:
    with suppress(OSError):
        zone = str(LOCAL_TIME.resolve()).rpartition("zoneinfo/")[2]
        rows = (line.split("\t") for line in ZONES.read_text(encoding="utf-8").splitlines())
        return next((row[0] for row in rows if row[2:3] == [zone]), None)
    return None
