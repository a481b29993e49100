from django.urls import path

from accounts.lanes import SLOW, in_lane
from accounts.limits import DOWNLOADS, limited
from games.capacity import lanes
from games.history import views

urlpatterns = [
    path("history/", in_lane(views.history, lanes.RECORDS), name="history"),
    path(
        "history/export.csv",
        in_lane(limited(views.export, reads=DOWNLOADS), SLOW),
        name="history-export",
    ),
]
