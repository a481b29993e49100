from django.urls import path

from accounts.lanes import in_lane, posts_in_lane
from accounts.limits import UPLOADS, limited
from games.capacity import lanes
from games.capacity.limits import REPLAYS
from games.replays import upload, views

_FILE_AND_PASTE = 2**20

urlpatterns = [
    path(
        "replay/",
        posts_in_lane(limited(upload.upload, UPLOADS), lanes.REPLAYS, most_bytes=_FILE_AND_PASTE),
        name="replay-upload",
    ),
    path("replay/<slug:key>/", in_lane(views.page, lanes.RECORDS), name="replay"),
    path(
        "replay/<slug:key>/frames/",
        in_lane(limited(views.frames, reads=REPLAYS), lanes.REPLAYS),
        name="replay-frames",
    ),
    path("replay/<slug:key>/delete/", upload.delete, name="replay-delete"),
    path("replay/<slug:key>/record.json", views.download, name="replay-record"),
    path(
        "replay/<slug:key>/preview.png",
        in_lane(limited(views.picture, reads=REPLAYS), lanes.REPLAYS),
        name="replay-picture",
    ),
]
