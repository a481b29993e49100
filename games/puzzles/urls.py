from django.urls import path

from accounts.lanes import in_lane
from accounts.limits import limited
from games.capacity import lanes
from games.capacity.limits import HINTS
from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path(
        "puzzles/own/<int:pk>/",
        in_lane(limited(views.own_puzzle, HINTS), lanes.RECORDS),
        name="own-puzzle",
    ),
    path(
        "puzzles/<slug:key>/", in_lane(limited(views.puzzle, HINTS), lanes.RECORDS), name="puzzle"
    ),
    path(
        "puzzles/<slug:key>/show/",
        in_lane(limited(views.show_line, reads=HINTS), lanes.LINES),
        name="puzzle-show",
    ),
    path(
        "puzzles/<slug:key>/whose/",
        in_lane(limited(views.whose, reads=HINTS), lanes.HINTS),
        name="puzzle-whose",
    ),
]
