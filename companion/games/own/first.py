"""Writes a first game to edit, with its cases and its Swedish and Norwegian words."""

import json
import re
import unicodedata
from pathlib import Path
from string import Template

from companion.messages import Refusal, msg

TEMPLATES = Path(__file__).with_name("templates")
LONGEST_NAME = 30


def id_for(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold().replace("ø", "o").replace("æ", "ae"))
    words = re.findall("[a-z0-9]+", plain.encode("ascii", "ignore").decode().replace("'", ""))
    if not words or len(name) > LONGEST_NAME:
        raise Refusal(
            msg("A game’s name needs a letter from a to z, and has at most {most}.", most=LONGEST_NAME)
        )
    return "-".join(words)


def write_first_game(folder: Path, name: str) -> list[Path]:
    """Writes the files and returns their paths. Nothing is written if any of them is there already."""
    game_id = id_for(name)
    files = {folder / f"{game_id}.{each.stem}": each for each in sorted(TEMPLATES.glob("*.template"))}
    for path in filter(Path.exists, files):
        raise Refusal(msg("{file} is there already. Choose another name.", file=str(path)))
    for path, template in files.items():
        text = Template(template.read_text(encoding="utf-8"))
        path.write_text(
            text.substitute(id=game_id, name=json.dumps(name, ensure_ascii=False)), encoding="utf-8"
        )
    return list(files)
