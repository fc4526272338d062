"""How hard a refit works."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Effort:
    renders: int = 400  # Stock scenes to learn from.
    variations: int = 900  # Of the family's crops, all told.
    passes: int = 8
    stock_set: int = 120  # Other stock scenes, to be evaluated on.
    views: int = 12  # Of each held-back crop, in the evaluation.
