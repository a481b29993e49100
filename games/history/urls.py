from django.urls import path

from accounts.lanes import SLOW, in_lane
from accounts.limits import DOWNLOADS, limited
from games.capacity import lanes
from games.capacity.limits import REVIEWS
from games.history import match, views

urlpatterns = [
    path("history/", in_lane(views.history, lanes.RECORDS), name="history"),
    path(
        "history/export.csv",
        in_lane(limited(views.export, reads=DOWNLOADS), SLOW),
        name="history-export",
    ),
    path(
        "history/match/<slug:key>/",
        in_lane(limited(match.page, REVIEWS), lanes.RECORDS),
        name="match",
    ),
    path(
        "history/match/<slug:key>/<int:number>/",
        in_lane(match.game, lanes.RECORDS),
        name="match-game",
    ),
]
