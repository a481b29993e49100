"""Who has left a table of friends, and who hosts it now."""

from datetime import timedelta

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.board.fragments import render
from games.models import Announcement
from games.tables.snapshot import Snapshot
from games.words import aliases, isolated

SHOWN_FOR = timedelta(minutes=2)

# As told to the others, and to the person concerned.
_WORDS: dict[str, tuple[object, object]] = {
    Announcement.Kind.LEFT: (_("%(name)s left the table."), _("You left the table.")),
    Announcement.Kind.REMOVED: (
        _("The host removed %(name)s."),
        _("The host has removed you from this table."),
    ),
    Announcement.Kind.SAT_OUT: (
        _("%(name)s didn’t press Rematch, so a CPU has that seat."),
        _("The rematch began without you."),
    ),
    Announcement.Kind.BACK: (_("%(name)s has been let back in."), _("You have been let back in.")),
    Announcement.Kind.MOVED: (
        _("%(name)s is back, in another browser."),
        _("You have your place back."),
    ),
    Announcement.Kind.HOST: (_("%(name)s is the host now."), _("You are the host now.")),
}


def news_html(table: Snapshot, identity: str | None) -> SafeString:
    lines = []
    for item in table.news:
        if abs(timezone.now() - item.at) < SHOWN_FOR:
            mine = item.identity == identity
            text = str(_WORDS[item.kind][mine]) % {"name": isolated(aliases.shown(item.name))}
            lines.append((item.id, text, mine))
    return render("live/news.html", {"lines": lines}) if lines else SafeString()
