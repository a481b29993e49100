from django.urls import path

from accounts.lanes import posts_in_lane
from games.capacity import lanes
from games.companions import views

urlpatterns = [
    path("table/<slug:key>/someone-dialog/", views.dialog, name="table-someone-dialog"),
    path("table/<slug:key>/add-someone/", views.add, name="table-add-someone"),
    path("table/<slug:key>/show/", views.show, name="table-show"),
    path("friends/on-this-device/", posts_in_lane(views.people, lanes.RECORDS), name="companions"),
]
