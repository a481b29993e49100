from django.urls import path

from games.views import history

urlpatterns = [
    path("history/", history.history, name="history"),
    path("history/export.csv", history.export, name="history-export"),
]
