"""The options that can be set before a game starts."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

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
    step: int = 1  # How much the page's buttons add or subtract.
    is_for_looks: ClassVar = False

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

    def worded(self, setting: Setting) -> Message:
        return msg("{option}: {value}", option=self.label, value=setting)


@dataclass(frozen=True)
class Variant:
    """An option with a few named choices, of which the first is the default."""

    name: str
    label: Message
    choices: Mapping[str, Message]
    is_for_looks: bool = False  # It changes no rule, and so is not listed among the house rules.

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

    def worded(self, setting: Setting) -> Message:
        return msg("{option}: {value}", option=self.label, value=self.choices.get(str(setting), setting))


Option = Number | Variant


class Preset(NamedTuple):
    name: Message
    options: Mapping[str, Setting]


class Only(NamedTuple):
    """A rule that holds only with some settings of an option: by default, with any but 0."""

    rule: Message
    option: str
    settings: Container[Setting] | None = None

    def holds(self, setting: Setting) -> bool:
        return bool(setting) if self.settings is None else setting in self.settings


Card = Sequence[Message | Only]  # A rule may name any option as `{option}`.
