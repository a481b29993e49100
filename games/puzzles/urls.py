from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.next_puzzle, name="puzzles"),
    path("puzzles/own/<int:pk>/", views.own_puzzle, name="own-puzzle"),
    path("puzzles/<slug:key>/", views.puzzle, name="puzzle"),
]
