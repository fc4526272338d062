"""What each clue is worth. A clue is a short sentence, and its worth the logarithm of a likelihood ratio."""

import tomllib
from collections.abc import Iterable

from companion.resources import MODELS

TABLE = MODELS / "ratios.toml"
LOG_RATIOS: dict[str, float] = tomllib.loads(TABLE.read_text(encoding="utf-8"))


def worth(clues: Iterable[str]) -> float:
    """The log-likelihood of these clues together. One that has not been fitted yet is worth nothing."""
    return sum(LOG_RATIOS.get(clue, 0) for clue in clues)


def graded(measure: str, value: float, *steps: float) -> str:
    """The clue for a measurement: its name, and the first step that it is under."""
    step = next((step for step in steps if value < step), None)
    return f"{measure}: {steps[-1]:g} or more" if step is None else f"{measure}: under {step:g}"
