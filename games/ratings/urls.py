from django.urls import path

from accounts.school import not_at_school
from games.ratings import views

urlpatterns = [
    path("leaderboard/", not_at_school(views.leaderboard), name="leaderboard"),
    path("leaderboard/me/", not_at_school(views.listing), name="leaderboard-listing"),
]
