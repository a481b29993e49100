from django.urls import path

from accounts.lanes import in_lane
from accounts.limits import limited
from games.capacity import lanes
from games.capacity.limits import TABLES
from games.weekly import views

_WEEK = "club/<slug:key>/week"

urlpatterns = [
    path(f"{_WEEK}/", limited(views.week, TABLES), name="club-week"),
    path(f"{_WEEK}/<slug:monday>/", limited(views.week, TABLES), name="club-past-week"),
    path(
        f"{_WEEK}/beside/<int:attempt>/", in_lane(views.compare, lanes.RECORDS), name="club-compare"
    ),
]
