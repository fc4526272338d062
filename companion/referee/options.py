"""What can be set before a game starts."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.messages import Message, Refusal, msg
from companion.referee.text import folded

Setting = int | str


@dataclass(frozen=True)
class Number:
    name: str
    label: Message
    default: int
    min: int
    max: int

    def checked(self, typed: Setting) -> int:
        digits = folded(str(typed)).replace(" ", "")  # Thousands are often spaced: 10 000.
        if digits.isascii() and digits.isdigit() and len(digits) < 10 and self.min <= int(digits) <= self.max:
            return int(digits)
        raise Refusal(
            msg(
                "“{name}” must be a whole number from {min} to {max}.",
                name=self.name,
                min=self.min,
                max=self.max,
            )
        )

    def allowed(self) -> dict[str, object]:
        return {"default": self.default, "min": self.min, "max": self.max}


@dataclass(frozen=True)
class Variant:
    """One of a few ways to play. The first is the default."""

    name: str
    label: Message
    choices: Mapping[str, Message]

    @property
    def default(self) -> str:
        return next(iter(self.choices))

    def checked(self, typed: Setting) -> str:
        if (choice := folded(str(typed))) in self.choices:
            return choice
        raise Refusal(
            msg("“{name}” must be one of: {choices}.", name=self.name, choices=", ".join(self.choices))
        )

    def allowed(self) -> dict[str, object]:
        return {"default": self.default, "choices": list(self.choices)}


Option = Number | Variant
