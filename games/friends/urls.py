from django.urls import path

from accounts.limits import limited
from games.capacity.limits import TABLES
from games.friends import views

urlpatterns = [
    path("open/", limited(views.open_table, TABLES), name="open-table"),
    path("table/<slug:key>/join/", views.join, name="table-join"),
    path("table/<slug:key>/face/", views.pick_face, name="table-face"),
    path("table/<slug:key>/add-cpu/", views.add_cpu, name="table-add-cpu"),
    path("table/<slug:key>/seats/<slug:seat>/level/", views.set_level, name="table-level"),
    path("table/<slug:key>/cpus/<slug:seat>/remove/", views.remove_cpu, name="table-remove-cpu"),
    path("table/<slug:key>/seats/<slug:seat>/hint/", views.allow_hint, name="table-allow-hint"),
    path("table/<slug:key>/setup/", views.change_setup, name="table-setup"),
    path("table/<slug:key>/start/", views.start, name="table-start"),
    path("table/<slug:key>/reopen/", views.reopen, name="table-reopen"),
    path("table/<slug:key>/react/", views.react, name="table-react"),
    path("table/<slug:key>/setup-dialog/", views.setup_dialog, name="table-setup-dialog"),
    path("table/<slug:key>/players-dialog/", views.players_dialog, name="table-players-dialog"),
    path("table/<slug:key>/seat-dialog/", views.seat_dialog, name="table-seat-dialog"),
    path("table/<slug:key>/invite.svg", views.qr_code, name="table-qr"),
]
