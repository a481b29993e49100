"""A week's page, and a relative's game beside one's own."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from accounts.identity import identity_of
from accounts.preferences import preferences_of
from accounts.private import private_form, private_page
from games.clubs import membership
from games.live.replies import explaining, spoiler_warning
from games.models import Member, WeekAttempt, WeekDeal
from games.models.game import stored_rules
from games.replays.access import visible_replay
from games.weekly import attempts, comparing, weeks
from games.weekly.kind import WeeklyTable
from games.weekly.standings import Line, standings
from games.words.scoring_words import scoring_words


@private_form
def week(request: HttpRequest, key: str, monday: str = "") -> HttpResponse:
    me = membership.member_of(key, identity_of(request))
    if request.method == "POST":
        chosen = request.POST.get("deal", ""), request.POST.get("member", "")
        with explaining(request):
            pace = preferences_of(request).pace
            table = attempts.start(key, identity_of(request), *chosen, pace)
            # They pressed their own name. Anyone else on the device gets a warning.
            is_shared = len(membership.on_the_device(me)) > 1
            return redirect(
                reverse("table", args=[table], query={"sure": ""} if is_shared else None)
            )
        return redirect("club-week", key)
    try:
        shown = date.fromisoformat(monday) if monday else weeks.this_week()
    except ValueError:
        raise Http404 from None
    if not (deals := weeks.deals_of(me.club, shown)):
        raise Http404
    return render(request, "weekly/week.html", _context(me, shown, deals))


@private_page
def compare(request: HttpRequest, key: str, attempt: int) -> HttpResponse:
    me = membership.member_of(key, identity_of(request))
    finished = WeekAttempt.objects.filter(deal__club=me.club, game__status="finished")
    theirs = get_object_or_404(finished, pk=attempt)
    assert theirs.game
    their_game = visible_replay(request, theirs.game.replay_key)
    if warning := spoiler_warning(request, WeeklyTable(), theirs.game.pk):
        return warning
    here = membership.on_the_device(me)
    own = list(
        finished.filter(deal=theirs.deal_id, member__in=here).exclude(pk=attempt).order_by("member")
    )
    asked_for = (each for each in own if str(each.member_id) == request.GET.get("beside"))
    mine = next(asked_for, own[0] if own else None)
    if mine is None or mine.game is None:
        return redirect(reverse("replay", args=[their_game.key], query=request.GET))
    my_game = visible_replay(request, mine.game.replay_key)
    first = comparing.first_difference(my_game, their_game)
    last, asked = max(my_game.last_move, their_game.last_move), request.GET.get("move", "")
    move = min(int(asked), last) if asked.isdecimal() and len(asked) < 9 else first or last
    context = {
        "club": me.club,
        "deal": theirs.deal,
        "sides": [
            comparing.side(my_game, move, len(here) == 1),
            comparing.side(their_game, move, False),
        ],
        "others_here": [each.member for each in own if each != mine],
        "first": first,
        "move": move,
        "last": last,
    }
    return render(request, "weekly/compare.html", context)


def _context(me: Member, shown: date, deals: list[WeekDeal]) -> dict[str, Any]:
    is_open, rules = shown == weeks.this_week(), stored_rules(**deals[0].rules)
    lines, figure = standings(me.club, deals, is_open), scoring_words(rules).figure
    by_member = {line.member_id: line for line in lines}
    # Someone may have been removed since the page began to load.
    here = [by_member[each.pk] for each in membership.on_the_device(me) if each.pk in by_member]
    played = {each.deal_id for line in here for each in line.attempts if each and each.is_over}

    def cells(line: Line) -> list[dict[str, Any]]:
        return [
            {
                "attempt": theirs,
                "is_late": theirs and not theirs.place and theirs.game and theirs.game.places,
                "points": theirs and theirs.place and figure(theirs.points or 0),
                "may_open": theirs and theirs.game_id and (not is_open or theirs.deal_id in played),
            }
            for theirs in line.attempts
        ]

    marks = [deal.mark_points for deal in deals]
    earlier = me.club.week_deals.filter(attempts__isnull=False, week__lt=shown).order_by("-week")
    return {
        "club": me.club,
        "me": me,
        "week": shown,
        "is_open": is_open,
        "closes_at": weeks.end_of(shown),
        "rules": rules,
        "deals": deals,
        "own": [(line, zip(deals, line.attempts, strict=True)) for line in here],
        "rows": [(line, cells(line), figure(line.total)) for line in lines if any(line.attempts)],
        "yet_to_play": [line.name for line in lines if not any(line.attempts)],
        "marks": ["…" if mark is None else figure(mark) for mark in marks],
        "marks_total": "" if None in marks else figure(sum(filter(None, marks))),
        "winners": [] if is_open else [line.name for line in lines if line.rank == 1],
        "earlier": earlier.values_list("week", flat=True).first(),
    }
