"""A date as people write it, in English, Swedish or Norwegian."""

import re
from contextlib import suppress
from datetime import date

from companion.messages import Refusal, msg

_MONTHS = ["jan", "feb", "mar", "apr", "ma[yji]", "jun", "jul", "aug", "sep", "o[ck]t", "nov", "de[cs]"]
_ORDERS = ("ymd", "dmy", "mdy")
_TIME = re.compile(r"\d\d?:\d\d.*")
_ALL_DIGITS = re.compile(r"\b(\d{4})(\d\d)(\d\d)\b")


def day_in(text: str) -> date | None:
    """The day that a lower-case text names, or None if it does not try to name one."""
    words = re.findall(r"\d+|[^\W\d]+", _ALL_DIGITS.sub(r"\1 \2 \3", _TIME.sub("", text)))
    parts = [word for word in words if word.isdecimal() or _month_called(word)][:3]
    if len(parts) < 3:
        return None
    # Nobody puts a year of two digits first unless the parts have dashes between them, as in 26-12-24.
    orders = _ORDERS if len(parts[0]) == 4 or "-" in text else _ORDERS[1:]
    days = sorted({day for order in orders if (day := _day(dict(zip(order, parts, strict=True))))})
    if not days:
        raise Refusal(msg("“{date}” is no date. Write it as year-month-day.", date=text[:40]))
    if len(days) > 1:
        raise Refusal(
            msg(
                "“{date}” may be {one} or {other}. Write it as year-month-day.",
                date=text[:40],
                one=str(days[0]),
                other=str(days[1]),
            )
        )
    return days[0]


def _day(parts: dict[str, str]) -> date | None:
    year, month, day = parts["y"], parts["m"], parts["d"]
    with suppress(ValueError, OverflowError):
        if len(year) in (2, 4):
            return date(
                int(year if len(year) == 4 else f"20{year}"), _month_called(month) or int(month), int(day)
            )
    return None


def _month_called(word: str) -> int | None:
    return next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, word)), None)
