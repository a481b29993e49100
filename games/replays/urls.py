from django.urls import path

from games.replays import upload, views

urlpatterns = [
    path("replay/", upload.upload, name="replay-upload"),
    path("replay/<slug:key>/", views.page, name="replay"),
    path("replay/<slug:key>/frames/", views.frames, name="replay-frames"),
    path("replay/<slug:key>/record.json", views.download, name="replay-record"),
    path("replay/<slug:key>/preview.png", views.picture, name="replay-picture"),
]
