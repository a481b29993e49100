from django.urls import path

from accounts.lanes import in_lane
from accounts.limits import limited
from games.capacity import lanes
from games.capacity.limits import TABLES
from games.ranks import views

urlpatterns = [
    path("ranks/", in_lane(limited(views.page, TABLES), lanes.RECORDS), name="ranks"),
    path("table/<slug:key>/rank/", in_lane(views.outcome, lanes.RECORDS), name="table-rank"),
]
