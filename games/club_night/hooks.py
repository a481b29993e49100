"""Call the others, and the club night in a member's data."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import signals
from accounts.identity import identity_for, identity_of
from accounts.models import Owner
from games.clubs import membership
from games.clubs.kind import ClubTable
from games.friends.invite import invite_to
from games.live import panels
from games.models import ClubNight
from games.tables.snapshot import Snapshot


def call_the_others(table: Snapshot, request: HttpRequest) -> object:
    if not ClubTable.is_at(table):
        return None
    me = membership.memberships(identity_of(request)).filter(club__key=table.group_key).first()
    if me is None:
        return None
    link = invite_to(request, reverse("club-join", args=[me.club.invite_key])).url
    line = _("%(name)s is waiting at the table of %(club)s. Come and play Sevens!")
    return {"line": f"{line % {'name': me.name, 'club': me.club.name}} {link}"}


@receiver(signals.data_requested)
def section(user: Owner, **kwargs: object) -> dict[str, Any]:
    clubs = membership.memberships(identity_for(user)).values("club")
    nights = ClubNight.objects.filter(club__in=clubs, is_on=True).select_related("club")
    return {
        "club_nights": [
            {"club": each.club.name, "weekday": each.weekday, "time": each.time, "zone": each.zone}
            for each in nights.order_by("pk")
        ]
    }


panels.add("club_night", "invitation", call_the_others)
