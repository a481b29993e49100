"""What the engine raises. Each message is kept in parts, so that it can be translated."""

from collections.abc import Callable


def N_(template: str) -> str:
    """Mark a template for a gettext extractor, without translating it yet."""
    return template


class Refusal(ValueError):
    """A `%(name)s` template and its parameters. `str()` gives English.

    A parameter may itself be a Refusal, which is translated along with the rest.
    """

    def __init__(self, template: str, /, **params: object) -> None:
        super().__init__(template)
        self.template = template
        self.params = params

    def translated(self, gettext: Callable[[str], str]) -> str:
        params = {
            name: value.translated(gettext) if isinstance(value, Refusal) else value
            for name, value in self.params.items()
        }
        text = gettext(self.template)
        return text % params if params else text

    def __str__(self) -> str:
        return self.translated(N_)


class IllegalMove(Refusal):
    """The rules do not allow this move here."""


class MalformedMove(IllegalMove):
    """The text is no move at all."""


class BadDeal(Refusal):
    """No deal could give these hands."""


class BadRecord(Refusal):
    """A game record cannot be read or replayed. The message says where."""
