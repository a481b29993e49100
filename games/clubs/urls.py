from django.urls import path

from accounts.lanes import posts_in_lane
from accounts.limits import limited
from games.capacity import lanes
from games.capacity.limits import GROUPS, TABLES
from games.clubs import owner_views, views
from games.clubs.group import ClubGroup
from games.memberships.views import routes

_MEMBER = "club/<slug:key>/members/<slug:member>"

urlpatterns = [
    path("clubs/new/", limited(views.new, GROUPS), name="club-new"),
    path("clubs/join/<slug:key>/", limited(views.join, GROUPS), name="club-join"),
    path("clubs/place/<slug:key>/", views.claim, name="club-claim"),
    path("table/<slug:key>/club/", limited(views.from_table, GROUPS), name="table-club"),
    path("table/<slug:key>/continue/", views.go_on, name="club-continue"),
    path("club/<slug:key>/", views.page, name="club"),
    path("club/<slug:key>/recover/<slug:secret>/", views.recover, name="club-recover"),
    path("club/<slug:key>/season/<int:number>/", views.season, name="club-season"),
    path("club/<slug:key>/play/", limited(views.play, TABLES), name="club-play"),
    path("club/<slug:key>/add-someone/", views.add_someone, name="club-add-someone"),
    path("club/<slug:key>/leave/", views.leave, name="club-leave"),
    path("club/<slug:key>/settings/", owner_views.settings, name="club-settings"),
    path("club/<slug:key>/new-link/", owner_views.replace_link, name="club-new-link"),
    path("club/<slug:key>/new-season/", owner_views.new_season, name="club-new-season"),
    path(
        "club/<slug:key>/delete/",
        posts_in_lane(owner_views.delete, lanes.RECORDS),
        name="club-delete",
    ),
    *routes(ClubGroup, "members"),
    path(f"{_MEMBER}/hand-over/", owner_views.hand_over, name="club-hand-over"),
    path(f"{_MEMBER}/offer/", owner_views.offer_move, name="club-offer"),
]
