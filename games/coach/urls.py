from django.urls import path

from accounts.limits import limited
from games.capacity.limits import HINTS, REVIEWS, TABLES
from games.coach import at_result, second_try, views, whose_card

urlpatterns = [
    path("table/<slug:key>/hint/", limited(views.hint, HINTS), name="table-hint"),
    path("table/<slug:key>/original/", views.original_game, name="table-original"),
    path("replay/<slug:key>/review/", limited(views.review, REVIEWS), name="replay-review"),
    path("table/<slug:key>/review/", limited(at_result.panel, REVIEWS), name="table-review"),
    path("replay/<slug:key>/find/<int:number>/", second_try.find, name="replay-find"),
    path(
        "replay/<slug:key>/whose/<int:move>/<int:seat>/",
        limited(whose_card.in_a_replay, reads=HINTS),
        name="replay-whose",
    ),
    path("replay/<slug:key>/hard/", limited(views.watch_hard, REVIEWS), name="replay-hard"),
    path("replay/<slug:key>/try/", limited(views.try_from_here, TABLES), name="replay-try"),
]
