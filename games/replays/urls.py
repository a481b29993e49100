from django.urls import path

from accounts.limits import UPLOADS, limited
from games.capacity.limits import REPLAYS
from games.replays import upload, views

urlpatterns = [
    path("replay/", limited(upload.upload, UPLOADS), name="replay-upload"),
    path("replay/<slug:key>/", views.page, name="replay"),
    path("replay/<slug:key>/frames/", limited(views.frames, reads=REPLAYS), name="replay-frames"),
    path("replay/<slug:key>/delete/", upload.delete, name="replay-delete"),
    path("replay/<slug:key>/record.json", views.download, name="replay-record"),
    path(
        "replay/<slug:key>/preview.png",
        limited(views.picture, reads=REPLAYS),
        name="replay-picture",
    ),
]
