from django.urls import path

from sevens_site.guide import views
from sevens_site.guide.regional import REGIONAL

urlpatterns = [
    path("rules/", views.rules, name="rules"),
    path("strategy/", views.strategy, name="strategy"),
    path("faq/", views.faq, name="faq"),
    *(path(f"{name}/", views.regional, {"name": name}, name=name) for name in REGIONAL),
]
