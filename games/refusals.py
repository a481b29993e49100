"""Why a request changed nothing. Each message is written for the player."""


class Refused(Exception):
    """Not possible as the table stands."""

    status = 409


class Malformed(Refused):
    status = 400


class NotAllowed(Refused):
    """Not this visitor's to do."""

    status = 403
