from django.urls import path

from accounts.limits import limited
from games.capacity.limits import TABLES
from games.lesson import views

urlpatterns = [
    path("lesson/", limited(views.start, TABLES), name="lesson"),
]
