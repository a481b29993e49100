"""Why a request changed nothing. Each message is written for the player."""

import math


class Refused(Exception):
    """Not possible as the table stands."""

    status = 409
    headers: dict[str, int] = {}


class Malformed(Refused):
    status = 400


class NotAllowed(Refused):
    """Not this visitor's to do."""

    status = 403


class TooSoon(Refused):
    status = 429

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.retry_after = math.ceil(seconds)
        self.headers = {"Retry-After": self.retry_after}
