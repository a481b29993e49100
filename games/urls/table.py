from django.urls import include, path

from games.views import home, table

table_urls = [
    path("", table.page, name="table"),
    path("state/", table.state, name="table-state"),
    path("move/", table.move, name="table-move"),
    path("next/", table.next_game, name="table-next"),
    path("skip/", table.skip, name="table-skip"),
    path("pace/", table.pace, name="table-pace"),
    path("leave/", table.leave, name="table-leave"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("table/<slug:key>/", include(table_urls)),
]
