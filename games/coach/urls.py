from django.urls import path

from games.coach import at_result, second_try, views

urlpatterns = [
    path("table/<slug:key>/hint/", views.hint, name="table-hint"),
    path("table/<slug:key>/original/", views.original_game, name="table-original"),
    path("replay/<slug:key>/review/", views.review, name="replay-review"),
    path("table/<slug:key>/review/", at_result.panel, name="table-review"),
    path("replay/<slug:key>/find/<int:number>/", second_try.find, name="replay-find"),
    path("replay/<slug:key>/try/", views.try_from_here, name="replay-try"),
]
