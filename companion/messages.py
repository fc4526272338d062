"""Messages that are not yet translated. Any layer may make one; only `web` and `cli` translate it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Message:
    """A gettext id with `{named}` parameters. With a `plural`, the parameter `n` chooses the form."""

    id: str
    params: Mapping[str, "Param"] = field(default_factory=dict)
    plural: str | None = None


# A sequence is joined with "and". A string is the user's own text, and is never translated.
Param = int | float | str | Message | Sequence[int | str | Message]


def msg(text: str, /, **params: Param) -> Message:
    return Message(text, params)


def nmsg(singular: str, plural: str, n: int, /, **params: Param) -> Message:
    return Message(singular, {"n": n, **params}, plural)


def either(first: Message, *others: Message) -> Message:
    return msg("{this} or {that}", this=first, that=either(*others)) if others else first


class Refusal(Exception):
    """Something that cannot be done, with a message for the user that names the cause."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
