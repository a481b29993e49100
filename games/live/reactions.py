"""The few things that people can say at a table. There is no free chat, since children play."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import tables
from games.models import Seat
from games.tables.actions import seated
from games.tables.refusals import Malformed, TooSoon

REACTIONS = {
    "hello": ("👋", gettext_lazy("Hello!")),
    "nice": ("👏", gettext_lazy("Nice one!")),
    "hmm": ("🤔", gettext_lazy("Hmm…")),
    "oh_no": ("😮", gettext_lazy("Oh no!")),
    "thanks": ("😊", gettext_lazy("Thanks!")),
    "good_game": ("🤝", gettext_lazy("Good game!")),
}
SHOWN_FOR = timedelta(seconds=4)  # also the least time between one person's reactions


def react(key: str, identity: str | None, reaction: str) -> None:
    with tables.editing(key) as table:
        seat, now = seated(table, identity), timezone.now()
        if reaction not in REACTIONS:
            raise Malformed(_("Choose one of the listed reactions."))
        if seat.reacted_at and abs(now - seat.reacted_at) < SHOWN_FOR:
            wait = seat.reacted_at + SHOWN_FOR - now
            raise TooSoon(_("Wait a few seconds before you react again."), wait.total_seconds())
        Seat.objects.filter(pk=seat.id).update(reaction=reaction, reacted_at=now)
