from django.urls import path

from accounts.lanes import in_lane
from accounts.limits import limited
from games.capacity import lanes
from games.capacity.limits import CODES, GROUPS
from games.memberships.views import routes
from games.tournaments import calling, codes, views
from games.tournaments import organiser_views as organiser
from games.tournaments.group import TournamentGroup

_ONE = "tournament/<slug:key>"

urlpatterns = [
    path(
        "join/",
        limited(views.by_code, CODES, unless=codes.is_from_the_class),
        name="tournament-code",
    ),
    path("tournaments/", views.mine, name="tournaments"),
    path("tournaments/call/", in_lane(calling.call, lanes.POLLS), name="tournament-call"),
    path("tournaments/new/", limited(organiser.new, GROUPS), name="tournament-new"),
    path(f"{_ONE}/", limited(views.page, GROUPS), name="tournament"),
    path(f"{_ONE}/leave/", views.leave, name="tournament-leave"),
    path(f"{_ONE}/invite.svg", views.qr_code, name="tournament-qr"),
    path(f"{_ONE}/standings.csv", views.export, name="tournament-export"),
    path(f"{_ONE}/screen/", organiser.screen, name="tournament-screen"),
    path(f"{_ONE}/start/", organiser.start, name="tournament-start"),
    path(f"{_ONE}/pause/", organiser.pause, name="tournament-pause"),
    path(f"{_ONE}/resume/", organiser.resume, name="tournament-resume"),
    path(f"{_ONE}/entry/", organiser.set_entry, name="tournament-entry"),
    path(f"{_ONE}/end/", organiser.end, name="tournament-end"),
    path(f"{_ONE}/players/", organiser.players, name="tournament-players"),
    *routes(TournamentGroup, "players"),
]
