from django.urls import path

from games.views import history, leaderboard

urlpatterns = [
    path("history/", history.history, name="history"),
    path("history/export.csv", history.export, name="history-export"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("leaderboard/me/", leaderboard.listing, name="leaderboard-listing"),
]
