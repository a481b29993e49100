from django.urls import path

from accounts.limits import limited
from games.capacity.limits import HINTS
from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path("puzzles/own/<int:pk>/", limited(views.own_puzzle, HINTS), name="own-puzzle"),
    path("puzzles/<slug:key>/", limited(views.puzzle, HINTS), name="puzzle"),
    path("puzzles/<slug:key>/whose/", limited(views.whose, reads=HINTS), name="puzzle-whose"),
]
