"""Today's deal, and the days before it."""

from datetime import date

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.preferences import preferences_of
from accounts.private import private_form
from accounts.zones import zone_named
from games.capacity import limits
from games.coach import reviews
from games.daily import attempts, days, standings
from games.daily.presenter import page_context
from games.live.names import account_name
from games.live.replies import Request


@private_form
def today(request: Request) -> HttpResponse:
    if request.method != "POST":
        return _page(request, days.today())
    insist_on_account(request)
    name, pace = account_name(request), preferences_of(request).pace
    zone = str(zone_named(request.POST.get("tz", "")))
    return redirect("table", attempts.start(player_of(request), name=name, pace=pace, zone=zone))


@private_form
def past(request: Request, text: str) -> HttpResponse:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Http404 from None
    if day == days.today():
        return redirect("daily")
    if not days.can_practise(day):
        raise Http404
    if request.method != "POST":
        return _page(request, day)
    name, pace = account_name(request), preferences_of(request).pace
    return redirect("table", attempts.practise(player_of(request), day, name=name, pace=pace))


def _page(request: Request, day: date) -> HttpResponse:
    identity, visitor, review = identity_of(request), limits.visitor_of(request), None
    mine = standings.outcome(day, identity)
    if mine and mine.place and mine.accuracy is None:
        review = reviews.see_to(mine.replay_key, attempts.SEAT, visitor)
    context = page_context(day, identity, mine, request.build_absolute_uri(reverse("daily")))
    context["reviewing"] = review and (not review.is_ready or review.accuracy is not None)
    context["review"] = review
    has_moved_up = review and request.GET.get("ahead", "0") != str(reviews.ahead_of(review))
    if request.htmx and context["reviewing"] and not has_moved_up:
        return HttpResponse(status=204)
    return render(request, "daily/day.html" if request.htmx else "daily/page.html", context)
