"""What the engine raises."""


class IllegalMove(ValueError):
    """The rules do not allow this move here."""


class MalformedMove(IllegalMove):
    """The text is no move at all."""


class BadRecord(ValueError):
    """A game record cannot be read or replayed. The message says where."""
