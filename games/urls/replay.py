from django.urls import path

from games.views import coach, replay, replay_upload

urlpatterns = [
    path("replay/", replay_upload.upload, name="replay-upload"),
    path("replay/<slug:key>/", replay.page, name="replay"),
    path("replay/<slug:key>/frames/", replay.frames, name="replay-frames"),
    path("replay/<slug:key>/review/", coach.review, name="replay-review"),
    path("replay/<slug:key>/try/", coach.try_from_here, name="replay-try"),
    path("replay/<slug:key>/record.json", replay.download, name="replay-record"),
    path("replay/<slug:key>/preview.png", replay.picture, name="replay-picture"),
]
