"""A week's page, and a relative's game beside one's own."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.identity import identity_of
from accounts.preferences import preferences_of
from games.clubs import membership
from games.clubs.presenter import viewer
from games.live.replies import explaining, visible_table
from games.models import Member, WeekAttempt, WeekDeal
from games.models.game import stored_rules
from games.replays.access import visible_replay
from games.weekly import attempts, comparing, weeks
from games.weekly.standings import Line, standings
from games.words.scoring_words import scoring_words


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def week(request: HttpRequest, key: str, monday: str = "") -> HttpResponse:
    me = viewer(key, identity_of(request))
    if request.method == "POST":
        chosen = request.POST.get("deal", ""), request.POST.get("member", "")
        with explaining(request):
            pace = preferences_of(request).pace
            return redirect("table", attempts.start(key, identity_of(request), *chosen, pace))
        return redirect("club-week", key)
    try:
        shown = date.fromisoformat(monday) if monday else weeks.this_week()
    except ValueError:
        raise Http404 from None
    if not (deals := weeks.deals_of(me.club, shown)):
        raise Http404
    return render(request, "weekly/week.html", _context(me, shown, deals))


@never_cache
@require_safe
def compare(request: HttpRequest, key: str, attempt: int) -> HttpResponse:
    me = viewer(key, identity_of(request))
    finished = WeekAttempt.objects.filter(deal__club=me.club, game__status="finished")
    theirs = get_object_or_404(finished, pk=attempt)
    assert theirs.game
    their_game = visible_replay(request, theirs.game.replay_key)
    mine = finished.filter(deal=theirs.deal_id, member=me).exclude(pk=attempt).first()
    if mine is None or mine.game is None:
        return redirect("replay", their_game.key)
    my_game = visible_replay(request, mine.game.replay_key)
    first = comparing.first_difference(my_game, their_game)
    last, asked = max(my_game.last_move, their_game.last_move), request.GET.get("move", "")
    move = min(int(asked), last) if asked.isdecimal() and len(asked) < 9 else first or last
    context = {
        "club": me.club,
        "deal": theirs.deal,
        "sides": [comparing.side(my_game, move, True), comparing.side(their_game, move, False)],
        "first": first,
        "move": move,
        "last": last,
    }
    return render(request, "weekly/compare.html", context)


@require_safe
def from_table(request: HttpRequest, key: str) -> HttpResponse:
    policy = visible_table(request, key).policy
    deal = (
        WeekDeal.objects.filter(pk=policy.of).first() if policy.origin == attempts.ORIGIN else None
    )
    return redirect("club-past-week", deal.club.key, deal.week) if deal else redirect("home")


def _context(me: Member, shown: date, deals: list[WeekDeal]) -> dict[str, Any]:
    is_open, rules = shown == weeks.this_week(), stored_rules(**deals[0].rules)
    lines, figure = standings(me.club, deals, is_open), scoring_words(rules).figure
    by_member = {line.member_id: line for line in lines}
    mine = by_member[me.pk].attempts if me.pk in by_member else [None] * len(deals)

    def cells(line: Line) -> list[dict[str, Any]]:
        return [
            {
                "attempt": theirs,
                "points": theirs and theirs.place and figure(theirs.points or 0),
                "may_open": theirs and theirs.game_id and (not is_open or (own and own.is_over)),
            }
            for theirs, own in zip(line.attempts, mine, strict=True)
        ]

    marks = [deal.mark_points for deal in deals]
    played = me.club.week_deals.filter(attempts__isnull=False).exclude(week=shown)
    here = membership.on_the_device(me) if is_open else []
    return {
        "club": me.club,
        "me": me,
        "week": shown,
        "is_open": is_open,
        "closes_at": weeks.end_of(shown),
        "rules": rules,
        "deals": deals,
        "own": [(each, zip(deals, by_member[each.pk].attempts, strict=True)) for each in here],
        "rows": [(line, cells(line), figure(line.total)) for line in lines if any(line.attempts)],
        "yet_to_play": [line.name for line in lines if not any(line.attempts)],
        "marks": ["…" if mark is None else figure(mark) for mark in marks],
        "marks_total": "" if None in marks else figure(sum(filter(None, marks))),
        "winners": [] if is_open else [line.name for line in lines if line.rank == 1],
        "earlier": played.filter(week__lt=shown)
        .order_by("-week")
        .values_list("week", flat=True)
        .first(),
    }
