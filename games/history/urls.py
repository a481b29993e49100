from django.urls import path

from games.history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/export.csv", views.export, name="history-export"),
]
