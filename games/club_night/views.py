"""Setting the club night, and adding it to a calendar."""

from typing import Any, cast

from django import forms
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from accounts.identity import identity_of
from accounts.private import private_form, private_page
from accounts.zones import zone_named
from games.club_night import cities, times
from games.clubs import membership
from games.friends.invite import invite_to
from games.live.replies import explaining
from games.models import ClubNight


class NightForm(forms.Form):
    weekday = forms.TypedChoiceField(label=_("Day"), choices=WEEKDAYS, coerce=int, initial=6)
    time = forms.TimeField(
        label=_("Time"), initial="18:00", widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    zone = forms.ChoiceField(label=_("Time zone"), initial="UTC")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        # Any real zone will do, since the page adds the device's own to the menu.
        zone = cast("forms.ChoiceField", self.fields["zone"])
        zone.choices = cities.menu(str(zone_named(self["zone"].value() or "")))
        if not self.initial and not self.is_bound:
            zone.widget.attrs["data-own-zone"] = True


@private_form
def settings(request: HttpRequest, key: str) -> HttpResponse:
    owner = membership.owner_of(key, identity_of(request))
    night = ClubNight.objects.filter(club=owner.club, is_on=True)
    data = request.POST if request.method == "POST" else None
    form = NightForm(data, initial=night.values("weekday", "time", "zone").first())
    if "none" in request.POST or form.is_valid():
        with explaining(request), membership.as_owner(key, identity_of(request)):
            if "none" in request.POST:
                night.update(is_on=False)
            elif not night.filter(**form.cleaned_data).exists():
                when = form.cleaned_data | {"is_on": True, "set_at": timezone.now()}
                changed = when | {"sequence": F("sequence") + 1}
                ClubNight.objects.update_or_create(changed, when, club=owner.club)
        return redirect("club", key)
    context = {"club": owner.club, "form": form, "is_set": night.exists()}
    return render(request, "club_night/settings.html", context, status=400 if form.errors else 200)


@private_page
def calendar(request: HttpRequest, key: str) -> HttpResponse:
    club = membership.member_of(key, identity_of(request)).club
    # Not the invitation, which can be replaced, and would let in whoever sees the calendar.
    link = invite_to(request, reverse("club", args=[club.key])).url
    entry = times.as_calendar(get_object_or_404(ClubNight, club=club, is_on=True), link)
    headers = {"Content-Disposition": 'attachment; filename="sevens-club-night.ics"'}
    return HttpResponse(entry, content_type="text/calendar; charset=utf-8", headers=headers)
