from django.urls import path

from games.house_rules import views

urlpatterns = [
    path("house-rules/", views.page, name="house-rules"),
    path("house-rules/link/", views.from_form, name="house-rules-link"),
    path("house-rules/forget/", views.forget, name="house-rules-forget"),
]
