"""The types of plain numbers and elements, and how they are written."""

import operator
import re
from collections.abc import Sequence
from typing import Any, SupportsIndex, SupportsInt, TypeAlias

Number: TypeAlias = SupportsIndex | str
"""An integer, or text such as "2^255-19"."""

PlainElement: TypeAlias = Any
"""An int over F_p and F_2^n. Over F_p^k, the tuple of its k coefficients, the constant first."""

ElementLike: TypeAlias = Number | SupportsInt | Sequence[SupportsIndex]
"""An Element of ours or Sage's, a PlainElement, or text such as "t^2+1".

Over F_p^k an int is a constant.
"""


def number_text(value: Any, name: str) -> str:
    if isinstance(value, str):
        return value
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer or a str, not {type(value).__name__}")
    number = operator.index(value)
    # Python may refuse to write more than 640 decimal digits.
    return str(number) if number.bit_length() <= 2048 else hex(number)


def optional_text(value: Any, name: str) -> str | None:
    return None if value is None else number_text(value, name)


def as_latex(text: str) -> str:
    """A polynomial as the library prints it, for a notebook."""
    return re.sub(r"\^(\d+)", r"^{\1}", text).replace("*", " ")
