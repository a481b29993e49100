from django.urls import path

from games.online import views

urlpatterns = [
    path("online/", views.online, name="online"),
    path("online/start/", views.start_now, name="online-start"),
    path("online/leave/", views.leave, name="online-leave"),
]
