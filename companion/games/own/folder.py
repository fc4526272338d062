"""The folder of own games, and what lies beside each of them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.games.own.guard import BrokenGame, fault_at
from companion.games.own.loading import OwnGame, Source, game_in
from companion.games.own.words import Words, words_in
from companion.messages import Message, msg
from companion.referee.text import decoded

FOLDER = "games"
PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".webp")

Listing = dict[Path, tuple[int, int]]  # Each file's time and size.


class OwnFolder:
    """What the folder held when it was listed. A file with a fault is left out, and the fault is noted."""

    def __init__(self, listing: Listing, before: "OwnFolder | None" = None) -> None:
        self.listing = listing
        self.games: dict[Path, OwnGame] = {}
        self.faults: dict[Path, Message] = {}
        self.words = defaultdict[str, Words](dict)  # By language.
        for path in listing:
            try:
                if path.suffix == ".po":
                    self.words[path.stem.rpartition(".")[2]] |= words_in(path, text_of(path))
                elif path.suffix == ".py" and before and before.listing.get(path) == listing[path]:
                    self._take_over(path, before)
                elif path.suffix == ".py":
                    self.games[path] = game_in(Source(path, text_of(path)))
                elif path.suffixes[-2:] == [".py", ".txt"] and path.with_suffix("") not in listing:
                    raise fault_at(path, None, msg("Take “.txt” off the end of the file’s name."))
            except BrokenGame as fault:
                self.faults[path] = fault.message

    def picture_of(self, game: OwnGame) -> Path | None:
        beside = (path for path in self.listing if path.stem == game.source.path.stem)
        return next((path for path in beside if path.suffix.lower() in PICTURES), None)

    def _take_over(self, path: Path, before: "OwnFolder") -> None:
        """Keeps what came of a file that is unchanged, since a looping one takes seconds to find out."""
        if path in before.games:
            self.games[path] = before.games[path]
        else:
            self.faults[path] = before.faults[path]


def listing_of(folder: Path) -> Listing:
    """The folder's files, but for hidden ones. Raises `BrokenGame` if it is there and cannot be read."""
    with _reading(folder):
        paths = sorted(folder.iterdir()) if folder.is_dir() else []
        stats = {path: path.stat() for path in paths if path.name[0] not in "._" and path.is_file()}
    # The time of any change, so that mending a file's owner or rights counts too.
    return {path: (max(stat.st_mtime_ns, stat.st_ctime_ns), stat.st_size) for path, stat in stats.items()}


def text_of(path: Path) -> str:
    with _reading(path):
        return decoded(path.read_bytes())


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = msg("The file cannot be read: {cause}.", cause=error.strerror or "")
        raise fault_at(path, None, cause) from None
    except UnicodeDecodeError:
        raise fault_at(path, None, msg("This is not text in UTF-8, UTF-16 or Windows-1252.")) from None
