"""A day's page for one visitor. Nothing here knows the cards."""

from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.charts import places_chart
from games.daily import days, standings, streaks
from games.models import DailyDeal
from games.ratings.standing import standing_of
from games.words import ordinal


def page_context(
    day: date, identity: str | None, mine: standings.Outcome | None, link: str
) -> dict[str, Any]:
    is_today, finished = day == days.today(), standings.finished_days(identity)
    waiting = is_today and not (mine and (mine.place or mine.abandoned))
    streak = streaks.streak(identity, day)
    context: dict[str, Any] = {
        "day": day,
        "is_today": is_today,
        "identity": identity,
        "mine": mine,
        "standing": standing_of(identity),
        "streak": streak,
        "mark": DailyDeal.objects.filter(day=day).values_list("mark_place", flat=True).first(),
        "earlier": [(past, finished.get(past)) for past in days.before(day)],
        "left": _time_left(day),
    }
    counts = standings.places(day)
    context["finishers"] = sum(counts)
    # How the others did says something about the hand, so it waits for one's own attempt.
    if any(counts) and not waiting:
        context |= {"places": places_chart(counts)}
        context["ranking"] = [] if settings.SEVENS_SCHOOL else standings.ranking(day)
    if mine and mine.place:
        context |= {
            "better": sum(counts[: mine.place - 1]),
            "level": counts[mine.place - 1] - 1,
            "worse": sum(counts[mine.place :]),
            "rank": standings.rank_of(day, mine) if mine.ranked else None,
            "line": _line_to_share(day, mine.place, mine.accuracy, streak, link),
        }
    return context


def _line_to_share(day: date, place: int, accuracy: float | None, streak: int, link: str) -> str:
    facts = {"day": day.isoformat(), "place": ordinal(place)}
    parts = [_("Sevens daily deal %(day)s: I came %(place)s") % facts]
    if accuracy is not None:
        parts.append(_("%(accuracy)d%% accuracy") % {"accuracy": int(accuracy + 0.5)})
    if streak > 1:
        in_a_row = ngettext("%(count)d day in a row", "%(count)d days in a row", streak)
        parts.append(in_a_row % {"count": streak})
    return " · ".join([*parts, link])


def _time_left(day: date) -> dict[str, int]:
    left = days.end_of(day) - timezone.now()
    hours, minutes = divmod(-(-left // timedelta(minutes=1)), 60)
    return {"hours": hours, "minutes": minutes, "seconds": int(left.total_seconds())}
