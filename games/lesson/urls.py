from django.urls import path

from accounts.limits import limited
from games.lesson import views
from games.sharing.limits import TABLES

urlpatterns = [
    path("lesson/", limited(views.start, TABLES), name="lesson"),
]
