"""Games are only looked at here. What staff can change is in `games.moderation`."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.searching import Searched
from games.daily import days
from games.models import Game, Match, Move, Progress, Review, Score, Seat, Table, Upload
from games.moderation.admin import Closable, Page, ReadOnly
from games.moderation.changes import close_table
from games.moderation.renaming import NAMES_IN_UPLOAD
from games.replays import uploaders
from games.replays.finding import why_secret
from games.weekly import weeks


class Rows(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    pass


class WithoutTodaysDeal(admin.options.BaseModelAdmin):  # type: ignore[type-arg]
    """For rows that name a game's cards. The operator may want to play today's deal too."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return (
            super()
            .get_queryset(request)
            .exclude(game__in=days.secret_games() | weeks.secret_games())
        )


class SeatRows(Rows):
    model = Seat
    fields = ["position", "player", "name", "level", "is_host"]
    ordering = ["position"]


class ScoreRows(Rows):
    model = Score
    ordering = ["position"]


class MoveRows(WithoutTodaysDeal, Rows):
    model = Move


@admin.register(Table)
class TableAdmin(Closable):
    list_display = ["__str__", "kind", "status", "size", "length", "created_at"]
    exclude = ["start"]  # it holds the hands
    list_filter = ["kind", "status"]
    search_fields = ["=key", "seats__player__user__username", "seats__name"]
    inlines = [SeatRows]
    close_one = staticmethod(close_table)


@admin.register(Match)
class MatchAdmin(Page):
    list_display = ["__str__", "table", "length", "status", "started_at"]
    list_filter = ["status"]
    inlines = [ScoreRows]


@admin.register(Game)
class GameAdmin(Page):
    list_display = ["__str__", "match", "number", "status", "started_at"]
    list_filter = ["status"]
    search_fields = ["=replay_key", "results__player__user__username"]
    fields = ["match", "number", "status", "rules", "deal", "places", "started_at", "ended_at"]
    inlines = [MoveRows]

    @admin.display(description=_("Deal"))
    def deal(self, game: Game) -> str:
        if game.status != Progress.FINISHED:
            return str(_("Hidden: the game is not finished."))
        return why_secret(game) or "\n".join(" ".join(hand) for hand in game.hands)


@admin.register(Move)
class MoveAdmin(WithoutTodaysDeal, Page):
    list_display = ["__str__", "game", "by", "made_at"]
    list_filter = ["by"]
    show_full_result_count = False


@admin.register(Review)
class ReviewAdmin(WithoutTodaysDeal, Page):
    list_display = ["__str__", "game", "upload", "seat", "judged", "turns", "accuracy"]
    list_filter = ["format"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Or an upload with a review could not be deleted. A review can be asked for again."""
        return admin.ModelAdmin.has_delete_permission(self, request, obj)


@admin.register(Upload)
class UploadAdmin(Searched):
    """These can be deleted, since anyone can upload any names."""

    list_display = ["__str__", "created_at"]
    search_fields = ["=replay_key", *NAMES_IN_UPLOAD]
    readonly_fields = ["replay_key", "record", "created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Upload) -> None:
        self.delete_queryset(request, Upload.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Upload]) -> None:
        transaction.on_commit(partial(uploaders.withdraw, queryset))
