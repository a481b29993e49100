"""What a username may be, and when two spellings are the same one."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import names

MAX_LENGTH = 150

_ALLOWED = regex.compile(r"[\p{L}\p{M}\p{N}\p{Join_Control} @.+_'’·・་-]+")
_IGNORED = regex.compile(r"[ \p{Default_Ignorable_Code_Point}]")


def fold(text: str) -> str:
    """As compared. Done here because SQLite knows the case of ASCII letters only."""
    folded = _plain(_IGNORED.sub("", _plain(text)).casefold())
    # Turkish pairs I with ı and İ with i; and phones curl apostrophes.
    return folded.replace("i\u0307", "i").replace("ı", "i").replace("’", "'")


def validate(username: str) -> None:
    plain = _plain(username)
    if not _ALLOWED.fullmatch(plain) or not regex.search(r"[\p{L}\p{N}]", plain):
        raise ValidationError(
            _("A username is made of letters or digits in any script, and may include . - _ + @"),
            code="invalid",
        )
    if len(plain) > MAX_LENGTH:
        raise ValidationError(_("That username is too long."), code="too_long")
    names.refuse_towers(username)
    names.refuse_posing(username)


def _plain(text: str) -> str:
    return names.tidy(unicodedata.normalize("NFKC", text))
