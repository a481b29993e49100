from django.urls import path, re_path

from games.daily import views

urlpatterns = [
    path("daily/", views.today, name="daily"),
    re_path(r"^daily/(?P<text>[0-9]{4}-[0-9]{2}-[0-9]{2})/$", views.past, name="daily-past"),
]
