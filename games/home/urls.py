from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("table/<slug:key>/next-level/", views.next_level, name="table-next-level"),
]
