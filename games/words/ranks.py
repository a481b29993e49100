"""The names of the ranks."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules_engine.ranks import RANKS

# Each is a message of its own, since Japanese has a word for the first.
_DANS = (
    gettext_lazy("1 dan"),
    gettext_lazy("2 dan"),
    gettext_lazy("3 dan"),
    gettext_lazy("4 dan"),
    gettext_lazy("5 dan"),
)


def rank_name(number: int) -> str:
    """Empty for 0, which is no rank."""
    if not number:
        return ""
    rank = RANKS[number - 1]
    return str(_DANS[rank.dan - 1]) if rank.dan else _("%(number)s kyu") % {"number": rank.kyu}
