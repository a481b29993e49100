"""The names that people are shown under, in any script."""

import unicodedata

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

MAX_LENGTH = 24  # characters as a reader counts them: a family emoji is one
MAX_STORED_LENGTH = 200
SET_BY_STAFF = gettext_lazy("The site’s staff set this name, so only they can change it.")

# Fillers and the braille blank are not spaces to Unicode, but they look like one.
_BLANKS = regex.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]+")
# Joiners, variation selectors and tags stay: emoji, Persian and Indic spellings need them.
_UNWANTED = regex.compile(
    r"(?V1)[[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]"
    r"--[\p{Join_Control}\p{Variation_Selector}\U000e0020-\U000e007f]]"
)
_VISIBLE = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}\p{Extended_Pictographic}]")
_TOWER = regex.compile(r"(?:[\p{Mn}\p{Me}]\p{Cf}*){5}")

# Letters of other scripts that pass for these. Wide, bold and accented ones fold on their own.
_LOOKALIKES = {
    "c": "cсςᴄⲥꮯꓚᑕ¢©🅒🅲🇨",
    "p": "pрρᴘᴩⲣꮲꓑᑭ🅟🅿🇵",
    "u": "uυμսᴜʋцꓴᑌሀ∪⋃🅤🆄🇺",
    "y": "yуүυγʏⲩꭹꮍꓬ¥🅨🆈🇾",
    "o": "o0оοσօᴏⲟꓳ〇○◯🅞🅾🇴",
    "1": "liıіӏιǀoоο",
}
_GAP = r"[^\p{L}\p{N}]*"


def _posing_as(word: str) -> str:
    return _GAP + "".join(f"[{_LOOKALIKES[letter]}]{_GAP}" for letter in word)


_CPU = regex.compile(
    rf"(?i){_posing_as('cpu')}(?:\d.*|(?<=[(\[]\s*)\S.*|(?:easy|normal|hard)\W*|[{_LOOKALIKES['1']}]\d*{_GAP})?"
)
_YOU = regex.compile(rf"(?i){_posing_as('you')}")


def clean_name(text: str) -> str:
    """The name as it should be stored and shown. Raises ValidationError."""
    if len(text) > 10 * MAX_STORED_LENGTH:
        raise _too_long()
    name = tidy(text)
    if not name and not text.strip():
        raise ValidationError(_("Enter a name."), code="empty")
    if not _VISIBLE.search(name):
        raise ValidationError(
            _("That name would be invisible. Use a letter, a digit or an emoji."), code="invisible"
        )
    refuse_towers(name)
    if len(name) > MAX_STORED_LENGTH or len(characters(name)) > MAX_LENGTH:
        raise _too_long()
    refuse_posing(name)
    return name


def tidy(text: str) -> str:
    """Without stray spaces, control characters or anything that reorders nearby text."""
    words = _UNWANTED.sub("", _BLANKS.sub(" ", text)).split()
    return unicodedata.normalize("NFC", " ".join(words))


def characters(text: str) -> list[str]:
    return regex.findall(r"\X", text)


def initials(name: str) -> str:
    """Two for a name of several words in a script with capitals, and otherwise one."""
    firsts = [
        found[0]
        for word in name.split()
        if (found := regex.search(r"(?=[\p{L}\p{N}\p{So}])\X", word))
    ]
    if not firsts:
        return "".join(characters(name)[:1])
    pair = firsts[0] + firsts[-1]
    both_cased = len(firsts) > 1 and regex.fullmatch(r"(?:\p{Cased}\p{M}*){2}", pair)
    return (pair if both_cased else firsts[0]).upper()


def refuse_towers(name: str) -> None:
    if _TOWER.search(name):
        raise ValidationError(_("That name piles too many marks on one letter."), code="marks")


def refuse_posing(name: str) -> None:
    """The table calls the computer's seats CPU1, CPU2… and the viewer's own seat You."""
    plain = regex.sub(r"[\p{M}\p{Cf}]", "", unicodedata.normalize("NFKD", name))
    if _CPU.fullmatch(plain):
        raise ValidationError(
            _("That looks like a computer player’s name. Choose another."), code="reserved"
        )
    if _YOU.fullmatch(plain) or _letters(name) in _words_for_you():
        raise ValidationError(
            _("The table shows everyone their own seat as “You”. Choose another name."),
            code="reserved",
        )


def _letters(text: str) -> str:
    """Marks on kana stay, since they make another letter: あなだ is not あなた."""
    composed = unicodedata.normalize("NFKC", text)
    return regex.sub(r"[^\p{L}\p{N}]", "", composed).casefold()


def _words_for_you() -> set[str]:
    """In every language: the others at a table may not read it in this person's."""
    words = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words.add(_letters(_("You")))
    return words


def _too_long() -> ValidationError:
    return ValidationError(
        _("That name is too long. Use up to %(limit)s characters."),
        code="too_long",
        params={"limit": MAX_LENGTH},
    )
