"""Settings read from the environment, with a clear message for a bad value."""

import math
import os
import re
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")


def flag(name: str, default: bool = False) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if not value:
        return default
    if value in {"1", "true", "yes", "on"}:
        return True
    if value in {"0", "false", "no", "off"}:
        return False
    raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")


def seconds(name: str, default: T) -> float | T:
    value = os.environ.get(name, "").strip()
    if not value:
        return default
    try:
        number = float(value)
    except ValueError:
        number = math.nan
    if not 0 <= number <= 3600:
        raise ImproperlyConfigured(f"{name} must be from 0 to 3600 seconds, not {value!r}.")
    return number


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def choice(name: str, choices: list[str]) -> str:
    """The first of the choices is the default."""
    value = text(name).lower() or choices[0]
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def port(name: str) -> int | None:
    value = text(name)
    if value and not (value.isdecimal() and 0 < int(value) <= 65535):
        raise ImproperlyConfigured(f"{name} must be a number from 1 to 65535, not {value!r}.")
    return int(value) if value else None


def count(name: str, default: int) -> int:
    value = text(name)
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value) if value else default


def web_address(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?/?", value):
        raise ImproperlyConfigured(f"{name} must be like https://sevens.example, not {value!r}.")
    return value
