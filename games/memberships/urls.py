from django.urls import path

from games.memberships import table_views, views

_GROUP = "places/<slug:kind>/<slug:key>"

urlpatterns = [
    path("table/<slug:key>/rename/", table_views.rename, name="table-rename"),
    path("table/<slug:key>/seats/<slug:seat>/ask/", table_views.ask, name="table-ask"),
    path("table/<slug:key>/seats/<slug:seat>/answer/", table_views.answer, name="table-answer"),
    path("places/<slug:kind>/waiting/", views.waiting, name="place-waiting"),
    path(f"{_GROUP}/rename/", views.rename_self, name="place-rename"),
    path(f"{_GROUP}/<slug:place>/answer/", views.answer, name="place-answer"),
]
