"""The admin's pages for clubs, tournaments and players' names. Django logs each change."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import clean_name
from games.clubs import membership
from games.friends.forms import TitleField
from games.models import Club, Tournament
from games.moderation import changes
from games.words import listed


def do_to_each(
    page: admin.ModelAdmin,  # type: ignore[type-arg]
    request: HttpRequest,
    rows: QuerySet[Any],
    close: Callable[[str], None],
) -> None:
    for row in rows:
        close(row.key)
        page.log_change(request, row, "Closed.")
    page.message_user(request, _("They are closed."))


class Moderated(admin.ModelAdmin):  # type: ignore[type-arg]
    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False  # or a key could be read out letter by letter


class TitleForm(forms.ModelForm):  # type: ignore[type-arg]
    name = TitleField(label=_("Name"))


class ClubForm(TitleForm):
    owner = forms.TypedChoiceField(label=_("Owner"), coerce=int, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        heirs = membership.possible_owners(self.instance).order_by("-is_owner", "name")
        self.fields["owner"].choices = heirs.values_list("pk", "name")  # type: ignore[attr-defined]
        self.fields["owner"].initial = heirs.values_list("pk", flat=True).first()


@admin.register(Club)
class ClubAdmin(Moderated):
    form = ClubForm
    fields = ["name", "owner", "people", "created_at"]
    readonly_fields = ["people", "created_at"]
    list_display = ["name", "created_at"]
    search_fields = ["name", "=key", "=invite_key", "members__name"]

    @admin.display(description=_("Members"))
    def people(self, club: Club) -> str:
        return listed(club.members.exclude(name="").values_list("name", flat=True))

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        changes.rename_club(obj.key, obj.name)
        if heir := form.cleaned_data["owner"]:
            changes.hand_club_over(obj.key, heir)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only the clubs are listed: their results may be thousands, and everyone keeps them."""
        return [str(club) for club in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        changes.close_club(obj.key)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        for club in queryset:
            changes.close_club(club.key)


@admin.register(Tournament)
class TournamentAdmin(Moderated):
    form = TitleForm
    fields = ["name", "status", "people", "created_at"]
    readonly_fields = ["status", "people", "created_at"]
    list_display = ["__str__", "name", "status", "created_at"]
    search_fields = ["name", "=key", "=code", "entrants__name"]
    actions = ["close"]

    @admin.display(description=_("Players"))
    def people(self, tournament: Tournament) -> str:
        return listed(tournament.entrants.exclude(name="").values_list("name", flat=True))

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        changes.rename_tournament(obj.key, obj.name)

    @admin.action(description=_("Close these"), permissions=["change"])
    def close(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        do_to_each(self, request, rows, changes.end_tournament)


class NewNameForm(forms.ModelForm):  # type: ignore[type-arg]
    new_name = forms.CharField(
        label=_("New name"),
        help_text=_("It replaces their name at every table, and in every club and tournament."),
    )

    def clean_new_name(self) -> str:
        return clean_name(self.cleaned_data["new_name"])


@admin.register(Player)
class PlayerAdmin(Moderated):
    form = NewNameForm
    fields = ["names", "new_name", "user", "created_at"]
    readonly_fields = ["names", "user", "created_at"]
    list_display = ["__str__", "names", "created_at"]
    list_select_related = ["user"]
    list_per_page = 25
    search_fields = ["name"]

    @admin.display(description=_("Names"))
    def names(self, player: Player) -> str:
        return listed(changes.names_of(player))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        text = search_term.strip()
        return queryset & changes.ever_called(text) if text else queryset, False

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        # After the admin's own transaction, which would hold the write lock all the while.
        transaction.on_commit(partial(changes.rename_player, obj, form.cleaned_data["new_name"]))
