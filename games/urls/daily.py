from django.urls import path, re_path

from games.views import daily

urlpatterns = [
    path("daily/", daily.today, name="daily"),
    re_path(r"^daily/(?P<text>[0-9]{4}-[0-9]{2}-[0-9]{2})/$", daily.past, name="daily-past"),
]
