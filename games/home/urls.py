from django.urls import path

from accounts.limits import limited
from games.capacity.limits import TABLES
from games.home import views

urlpatterns = [
    path("", limited(views.home, TABLES), name="home"),
    path("friends/", views.with_friends, name="with-friends"),
    path("table/<slug:key>/suggestion/", views.suggestion, name="table-suggestion"),
]
