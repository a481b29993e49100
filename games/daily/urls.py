from django.urls import path, re_path

from accounts.limits import limited
from games.capacity.limits import TABLES
from games.daily import views

urlpatterns = [
    path("daily/", limited(views.today, TABLES), name="daily"),
    re_path(
        r"^daily/(?P<text>[0-9]{4}-[0-9]{2}-[0-9]{2})/$",
        limited(views.past, TABLES),
        name="daily-past",
    ),
]
