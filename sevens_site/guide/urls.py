from django.urls import path

from sevens_site.guide import views

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("strategy/", views.strategy, name="strategy"),
    path("faq/", views.faq, name="faq"),
    *(path(f"{name}/", views.named, {"name": name}, name=name) for name in views.NAMES),
]
