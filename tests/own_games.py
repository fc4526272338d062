"""Games of a family's own, made from the manual's example."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[1] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
EXAMPLE, CASES = re.findall(r"```\w*\n(.*?)```", MANUAL, re.DOTALL)
THROW = "        a, b = await table.roll(player)\n"
AFTER_THE_THROW = EXAMPLE[: EXAMPLE.index(THROW)].count("\n") + 2


def with_line(code):
    """The example with one more line, whose number is `AFTER_THE_THROW`."""
    return EXAMPLE.replace(THROW, f"{THROW}        {code}\n")


def write(data_folder, text=EXAMPLE, name="doubles.py", encoding="utf-8"):
    (path := data_folder / "games" / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path
