"""The page of ranks, and what a rank match's result says."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.preferences import preferences_of
from accounts.private import private_form, private_page
from games.capacity.limits import visitor_of
from games.coach import reviews
from games.coach.review_queue import MOST_FOR_A_BROWSER
from games.live.names import account_name
from games.live.replies import visible_table
from games.models import Promotion
from games.ranks import climbing, dans, presenter
from games.ranks.kinds import RankMatch
from games.words.ranks import rank_name
from rules_engine.ranks import RANKS, Rank


@private_form
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        insist_on_account(request)
        name, pace = account_name(request), preferences_of(request).pace
        return redirect("table", climbing.start(player_of(request), name, pace))
    identity = identity_of(request)
    context = presenter.summary(identity)
    rank, rivals = context["next"].rank, presenter.rivals(identity)
    context |= _toward_a_dan(request, rank) | {
        "is_begun": climbing.unfinished(identity, rank),
        "rivals": [rivals[key] for key in rank.rivals],
        "met": [r for key, r in rivals.items() if key not in rank.rivals and r.ahead + r.behind],
        "steps": list(map(presenter.step, RANKS)),
    }
    return render(request, "ranks/page.html", context)


@private_page
def outcome(request: HttpRequest, key: str) -> HttpResponse:
    """At the end of a match. A dan's is asked for again until its reviews are ready."""
    table = visible_table(request, key)
    if not RankMatch.is_at(table):
        raise Http404
    context = presenter.summary(identity_of(request)) | {"key": key}
    if promotion := Promotion.objects.filter(table=table.id).first():
        context |= {"promotion": promotion, "earned": rank_name(promotion.rank)}
    elif table.details.number > context["held"]:
        context |= _toward_a_dan(request, table.details) | {"is_missed": True}
    return render(request, "ranks/outcome.html", context)


def _toward_a_dan(request: HttpRequest, rank: Rank) -> dict[str, Any]:
    if not rank.dan:
        return {}
    standing = dans.standing(identity_of(request), rank)
    for key in standing.unreviewed[:MOST_FOR_A_BROWSER]:
        reviews.see_to(key, climbing.SEAT, visitor_of(request))
    return {"standing": standing}
