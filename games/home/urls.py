from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("table/<slug:key>/suggestion/", views.suggestion, name="table-suggestion"),
]
