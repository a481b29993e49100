from django.urls import path

from accounts.lanes import in_lane
from accounts.limits import limited
from games.capacity import lanes
from games.capacity.limits import HINTS, REVIEWS, TABLES
from games.coach import at_result, second_try, show_me, views, watch_hard, whose_card

urlpatterns = [
    path(
        "table/<slug:key>/hint/",
        in_lane(limited(views.hint, HINTS), lanes.HINTS),
        name="table-hint",
    ),
    path(
        "replay/<slug:key>/review/",
        in_lane(limited(views.review, REVIEWS), lanes.RECORDS),
        name="replay-review",
    ),
    path(
        "table/<slug:key>/review/",
        in_lane(limited(at_result.panel, REVIEWS), lanes.RECORDS),
        name="table-review",
    ),
    path(
        "replay/<slug:key>/find/<int:number>/",
        in_lane(second_try.find, lanes.RECORDS),
        name="replay-find",
    ),
    path(
        "replay/<slug:key>/show/<int:number>/",
        in_lane(limited(show_me.in_a_replay, reads=HINTS), lanes.LINES),
        name="replay-show",
    ),
    path(
        "replay/<slug:key>/whose/<int:move>/<int:seat>/",
        in_lane(limited(whose_card.in_a_replay, reads=HINTS), lanes.HINTS),
        name="replay-whose",
    ),
    path(
        "replay/<slug:key>/hard/",
        in_lane(limited(watch_hard.page, REVIEWS), lanes.RECORDS),
        name="replay-hard",
    ),
    path("replay/<slug:key>/try/", limited(views.try_from_here, TABLES), name="replay-try"),
]
