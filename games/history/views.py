"""Your record, and its export. Neither address names a player, so each shows only your own."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.identity import identity_of
from accounts.models import Player
from accounts.private import private_page
from accounts.zones import zone_named
from games.board.charts import places_chart
from games.history.entries import entries
from games.history.export import record_csv
from games.history.filters import LEVELS, RULES, FilterForm
from games.history.progress import progress, puzzle_record
from games.history.selection import Selection
from games.history.tally import Tally, tally
from games.ratings import standing
from games.ratings.chart import rating_chart

PAGE_SIZE = 20


@private_page
def history(request: HttpRequest) -> HttpResponse:
    form = FilterForm(request.GET, label_suffix="")
    selection = _selection(request, form)
    page = selection.match_pages(PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "filtered": bool(selection.lookups),
        "page": page,
        "entries": entries(selection.player_id, list(page)),
        **_figures(selection),
        **_rating(request),
        **puzzle_record(identity_of(request)),
    }
    return render(request, "history/page.html", context)


@private_page
def export(request: HttpRequest) -> HttpResponse:
    selection = _selection(request, FilterForm(request.GET))
    text = record_csv(
        entries(selection.player_id, selection.matches()),
        zone_named(request.GET.get("tz", "")),
        lambda key: request.build_absolute_uri(reverse("replay", args=[key])),
    )
    headers = {"Content-Disposition": 'attachment; filename="sevens-record.csv"'}
    return HttpResponse(text, content_type="text/csv; charset=utf-8", headers=headers)


def _selection(request: HttpRequest, form: FilterForm) -> Selection:
    player = Player.objects.filter(identity=identity_of(request)).values_list("pk", flat=True)
    return Selection(player.first() or 0, form.lookups())


def _rating(request: HttpRequest) -> dict[str, Any]:
    if not request.user.is_authenticated:
        return {}
    identity = identity_of(request)
    past = standing.history_of(identity)
    return {"standing": standing.standing_of(identity), "rating_chart": past and rating_chart(past)}


def _figures(selection: Selection) -> dict[str, Any]:
    tallies = tally(selection)
    if not tallies.overall.games:
        return {}
    by_level = _named(tallies.by_level, LEVELS)
    return {
        **progress(selection),
        "overall": tallies.overall,
        "breakdowns": [
            (_("By level"), _("Level"), [(_("All"), tallies.overall), *by_level]),
            (_("By rule set"), _("Rules"), _named(tallies.by_rules, RULES)),
        ],
        "places": places_chart(tallies.overall.places),
    }


def _named(tallies: Mapping[str, Tally], names: Mapping[str, object]) -> list[tuple[object, Tally]]:
    return [(name, tallies[key]) for key, name in names.items() if key in tallies]
