from django.urls import path

from accounts.lanes import in_lane
from games.capacity import lanes
from games.memberships import views
from games.memberships.table_group import TableGroup

urlpatterns = [
    *views.routes(TableGroup, "seats"),
    path(
        "table/<slug:key>/seats/<slug:member_id>/ask/",
        views.at_a_table(views.ask),
        name="table-ask",
    ),
    path("table/<slug:key>/withdraw/", views.at_a_table(views.withdraw), name="table-withdraw"),
    path("asked/<slug:group>/", in_lane(views.waiting, lanes.POLLS), name="membership-asked"),
]
