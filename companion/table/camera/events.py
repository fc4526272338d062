"""The events that the croupier's state machine takes, and the effects that it asks for."""

from msgspec import Struct

from companion.messages import Message
from companion.referee.moves import Move
from companion.vision.watcher.evidence import State
from companion.vision.watcher.throws import Sign, Throw


class Tick(Struct, frozen=True):
    seconds: float
    state: State = State.READY


class Seen(Struct, frozen=True):
    throw: Throw
    may_be_old: bool = False  # Its frames came just after an outage, and may have been held up.
    is_simulated: bool = False


class Changed(Struct, frozen=True):
    """A tablet, a robot or the clock has changed the table."""

    amid_a_throw: bool = False


class Typing(Struct, frozen=True):
    """Somebody is about to play this move."""

    move: Move


class Answered(Struct, frozen=True):
    throw: int  # Its number.
    option: int | None  # None if it does not count.


class Named(Struct, frozen=True):
    throw: int
    player: str


class Serve(Struct, frozen=True):
    """The next throw may be played."""


class Played(Struct, frozen=True):
    move: Move


class Refused(Struct, frozen=True):
    """The table refused a move. The disk may be full."""

    message: Message


Event = Tick | Seen | Sign | Changed | Typing | Answered | Named | Serve | Played | Refused


class Play(Struct, frozen=True):
    move: Move


class Forget(Struct, frozen=True):
    """The watcher is to add nothing more to this throw, or to any dice that lie there."""

    throw: int | None = None


class Conclude(Struct, frozen=True):
    """The watcher is to report at once what it is still weighing."""


class Expect(Struct, frozen=True):
    """The next move stands for this throw, whether it is played or typed."""

    throw: Throw | None


class Refuse(Struct, frozen=True):
    """The move that is being typed is refused."""

    message: Message


Effect = Play | Forget | Conclude | Expect | Refuse
