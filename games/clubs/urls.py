from django.urls import path

from accounts.limits import limited
from games.capacity.limits import GROUPS, TABLES
from games.clubs import owner_views, views

_MEMBER = "club/<slug:key>/members/<slug:member>"

urlpatterns = [
    path("clubs/new/", limited(views.new, GROUPS), name="club-new"),
    path("clubs/join/<slug:key>/", limited(views.join, GROUPS), name="club-join"),
    path("clubs/place/<slug:key>/", views.claim, name="club-claim"),
    path("table/<slug:key>/club/", limited(views.from_table, GROUPS), name="table-club"),
    path("club/<slug:key>/", views.page, name="club"),
    path("club/<slug:key>/recover/<slug:secret>/", views.recover, name="club-recover"),
    path("club/<slug:key>/season/<int:number>/", views.season, name="club-season"),
    path("club/<slug:key>/play/", limited(views.play, TABLES), name="club-play"),
    path("club/<slug:key>/add-someone/", views.add_someone, name="club-add-someone"),
    path("club/<slug:key>/leave/", views.leave, name="club-leave"),
    path("club/<slug:key>/settings/", owner_views.settings, name="club-settings"),
    path("club/<slug:key>/new-link/", owner_views.replace_link, name="club-new-link"),
    path("club/<slug:key>/new-season/", owner_views.new_season, name="club-new-season"),
    path("club/<slug:key>/delete/", owner_views.delete, name="club-delete"),
    path(f"{_MEMBER}/rename/", owner_views.rename, name="club-rename"),
    path(f"{_MEMBER}/remove/", owner_views.remove, name="club-remove"),
    path(f"{_MEMBER}/let-back/", owner_views.let_back, name="club-let-back"),
    path(f"{_MEMBER}/hand-over/", owner_views.hand_over, name="club-hand-over"),
    path(f"{_MEMBER}/offer/", owner_views.offer_place, name="club-offer"),
]
