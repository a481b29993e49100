from django.urls import path

from accounts.lanes import in_lane
from accounts.limits import unlimited
from games.capacity import lanes
from games.live import pages, views

urlpatterns = [
    path("table/<slug:key>/", views.page, name="table"),
    path("table/<slug:key>/state/", in_lane(views.state, lanes.POLLS), name="table-state"),
    # The rules limit moves: each must wait for its turn.
    path("table/<slug:key>/move/", in_lane(unlimited(views.move), lanes.MOVES), name="table-move"),
    path("table/<slug:key>/back/", views.back, name="table-back"),
    path("table/<slug:key>/next/", views.next_game, name="table-next"),
    path("table/<slug:key>/skip/", views.skip, name="table-skip"),
    path("table/<slug:key>/pace/", views.pace, name="table-pace"),
    path("table/<slug:key>/leave/", views.leave, name="table-leave"),
    path("live/<slug:kind>/<slug:key>/", in_lane(pages.state, lanes.POLLS), name="live-state"),
]
