from django.urls import include, path

from games.views import coach, friends, hint, home, lesson, table

table_urls = [
    path("", table.page, name="table"),
    path("state/", table.state, name="table-state"),
    path("move/", table.move, name="table-move"),
    path("hint/", hint.hint, name="table-hint"),
    path("original/", coach.original_game, name="table-original"),
    path("next/", table.next_game, name="table-next"),
    path("skip/", table.skip, name="table-skip"),
    path("pace/", table.pace, name="table-pace"),
    path("leave/", table.leave, name="table-leave"),
    path("join/", friends.join, name="table-join"),
    path("add-cpu/", friends.add_cpu, name="table-add-cpu"),
    path("seats/<slug:seat>/level/", friends.set_level, name="table-level"),
    path("seats/<slug:seat>/remove/", friends.remove, name="table-remove"),
    path("bars/<slug:player>/lift/", friends.lift_bar, name="table-unbar"),
    path("setup/", friends.change_setup, name="table-setup"),
    path("start/", friends.start, name="table-start"),
    path("reopen/", friends.reopen, name="table-reopen"),
    path("react/", friends.react, name="table-react"),
    path("setup-dialog/", friends.setup_dialog, name="table-setup-dialog"),
    path("players-dialog/", friends.players_dialog, name="table-players-dialog"),
    path("invite.svg", friends.qr_code, name="table-qr"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("lesson/", lesson.start, name="lesson"),
    path("open/", friends.open_table, name="open-table"),
    path("table/<slug:key>/", include(table_urls)),
]
