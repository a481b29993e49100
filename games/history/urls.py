from django.urls import path

from accounts.limits import DOWNLOADS, limited
from games.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/export.csv", limited(views.export, reads=DOWNLOADS), name="history-export"),
]
