"""Settings read from the environment, with a clear message for a bad value."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")
YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str, default: bool = False) -> bool:
    value = _checked(name, "1 or 0", lambda given: given.lower() in YES + NO)
    return value.lower() in YES if value else default


def seconds(name: str, default: T) -> float | T:
    value = _checked(name, "from 0 to 3600 seconds", lambda given: 0 <= float(given) <= 3600)
    return float(value) if value else default


def choice(name: str, choices: list[str]) -> str:
    """The first of the choices is the default."""
    value = _checked(name, f"one of {', '.join(choices)}", lambda given: given.lower() in choices)
    return value.lower() or choices[0]


def port(name: str) -> int | None:
    value = _checked(name, "a number from 1 to 65535", lambda given: 0 < int(given) <= 65535)
    return int(value) if value else None


def count(name: str, default: int) -> int:
    return int(_checked(name, "a whole number", str.isdecimal) or default)


def web_address(name: str) -> str:
    address = re.compile(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?/?")
    return _checked(name, "like https://sevens.example", address.fullmatch)


def _checked(name: str, wanted: str, is_valid: Callable[[str], object]) -> str:
    """Empty if it is not set."""
    value = text(name)
    with suppress(ValueError):
        if not value or is_valid(value):
            return value
    raise ImproperlyConfigured(f"{name} must be {wanted}, not {value!r}.")
