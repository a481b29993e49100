"""Why a request changed nothing. Each message is written for the player."""

import math


class NotPossible(Exception):
    """Not possible as the table stands."""

    status = 409
    headers: dict[str, int] = {}


class Malformed(NotPossible):
    status = 400


class NotAllowed(NotPossible):
    """Not this visitor's to do."""

    status = 403


class TooSoon(NotPossible):
    status = 429

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.headers = {"Retry-After": math.ceil(seconds)}
