"""The notices that nobody has dismissed. They have their own file, since many are about the database."""

from functools import partial
from pathlib import Path
from typing import Literal

from msgspec import Struct, json

from companion.messages import Message
from companion.store.optional_files import OptionalFile


class Unread(Struct):
    format: Literal[1]
    notices: list[Message] = []
    showing: dict[str, list[Message]] = {}  # By screen: those in the dialog that it has open.


def notices_file(folder: Path) -> OptionalFile[Unread]:
    return OptionalFile(folder, "notices.json", partial(json.decode, type=Unread))
