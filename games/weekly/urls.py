from django.urls import path

from accounts.limits import limited
from games.capacity.limits import TABLES
from games.weekly import views

_WEEK = "club/<slug:key>/week"

urlpatterns = [
    path(f"{_WEEK}/", limited(views.week, TABLES), name="club-week"),
    path(f"{_WEEK}/<slug:monday>/", limited(views.week, TABLES), name="club-past-week"),
    path(f"{_WEEK}/beside/<int:attempt>/", views.compare, name="club-compare"),
    path("table/<slug:key>/week/", views.from_table, name="table-week"),
]
