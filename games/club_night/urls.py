from django.urls import path

from accounts.limits import DOWNLOADS, limited
from games.club_night import views

urlpatterns = [
    path("club/<slug:key>/night/", views.settings, name="club-night"),
    path("club/<slug:key>/night.ics", limited(views.calendar, reads=DOWNLOADS), name="club-ics"),
]
