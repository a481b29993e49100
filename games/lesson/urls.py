from django.urls import path

from games.lesson import views

urlpatterns = [
    path("lesson/", views.start, name="lesson"),
]
