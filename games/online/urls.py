from django.urls import path

from accounts.limits import limited
from accounts.school import not_at_school
from games.capacity.limits import TABLES
from games.online import views

urlpatterns = [
    path("online/", limited(not_at_school(views.online), TABLES), name="online"),
    path("online/start/", limited(not_at_school(views.start_now), TABLES), name="online-start"),
    path("online/leave/", limited(views.leave, TABLES), name="online-leave"),
]
