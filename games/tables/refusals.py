"""Why a request changed nothing. Each message is written for the player."""

import math
from typing import TypeVar

from django.core.exceptions import PermissionDenied
from django.forms import Form

F = TypeVar("F", bound=Form)


class NotPossible(Exception):
    """Not possible as the table stands."""

    status = 409
    headers: dict[str, int] = {}


class Malformed(NotPossible):
    status = 400


class NotAllowed(NotPossible, PermissionDenied):
    """Not this visitor's to do."""

    status = 403


class TooSoon(NotPossible):
    status = 429

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.headers = {"Retry-After": math.ceil(seconds)}


def valid(form: F) -> F:
    if not form.is_valid():
        raise Malformed(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form
