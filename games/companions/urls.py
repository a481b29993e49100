from django.urls import path

from games.companions import views

urlpatterns = [
    path("table/<slug:key>/someone-dialog/", views.dialog, name="table-someone-dialog"),
    path("table/<slug:key>/add-someone/", views.add, name="table-add-someone"),
    path("table/<slug:key>/show/", views.show, name="table-show"),
    path("friends/on-this-device/", views.people, name="companions"),
]
