from django.urls import path

from accounts.limits import limited
from games.online import views
from games.sharing.limits import TABLES

urlpatterns = [
    path("online/", limited(views.online, TABLES), name="online"),
    path("online/start/", limited(views.start_now, TABLES), name="online-start"),
    path("online/leave/", limited(views.leave, TABLES), name="online-leave"),
]
