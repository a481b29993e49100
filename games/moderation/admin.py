"""The admin's pages for clubs, tournaments and players' names. Django logs each change."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.identity import player_for
from accounts.models import Player, User
from accounts.names import clean_name
from accounts.searching import Searched, pattern
from games.clubs import membership
from games.friends.forms import TitleField
from games.models import Announcement, Club, Seat, Tournament
from games.moderation import changes, renaming
from games.words import listed, unnumbered


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # The admin filters by any field named in the address, and ?hands__0__icontains=S7
        # would give a deal away card by card, or a key letter by letter.
        return lookup.removesuffix("__exact") in getattr(self, "list_filter", ())


class Page(ReadOnly, Searched):
    ordering = ["-pk"]


class Moderated(Page):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request, obj)


class Closable(Page):
    actions = ["close"]
    close_one: Callable[[str], None]  # by its key

    def has_close_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_change_permission(self, request)

    @admin.action(description=_("Close these"), permissions=["close"])
    def close(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for row in rows:
            self.close_one(row.key)
            self.log_change(request, row, "Closed.")
        self.message_user(request, _("They are closed."))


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
class TournamentAdmin(Moderated, Closable):
    form = TitleForm
    fields = ["name", "status", "people", "created_at"]
    readonly_fields = ["status", "people", "created_at"]
    list_display = ["__str__", "name", "status", "created_at"]
    search_fields = ["name", "=key", "=code", "entrants__name"]
    close_one = staticmethod(changes.end_tournament)

    @admin.display(description=_("Players"))
    def people(self, tournament: Tournament) -> str:
        return listed(tournament.entrants.exclude(name="").values_list("name", flat=True))

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        changes.rename_tournament(obj.key, obj.name)


class NewNameForm(forms.ModelForm):  # type: ignore[type-arg]
    new_name = forms.CharField(
        label=_("New name"),
        help_text=_(
            "It replaces their name everywhere. They cannot change it until you let them, "
            "in the list of players."
        ),
    )
    also = forms.MultipleChoiceField(
        label=_("Other names to replace in their uploads"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = renaming.names_uploaded_by(self.instance) - renaming.names_of(self.instance)
        self.fields["also"].choices = [(name, name) for name in sorted(others)]  # type: ignore[attr-defined]
        if not others:
            self.fields["also"].widget = forms.MultipleHiddenInput()

    def clean_new_name(self) -> str:
        return clean_name(unnumbered(self.cleaned_data["new_name"]))


@admin.register(Player)
class PlayerAdmin(Moderated):
    form = NewNameForm
    fields = ["names", "new_name", "also", "name_is_held", "user", "created_at"]
    readonly_fields = ["names", "name_is_held", "user", "created_at"]
    list_display = ["__str__", "names", "name_is_held", "created_at"]
    list_select_related = ["user"]
    list_per_page = 25
    search_fields = [
        "name",
        "user__username",
        "user__display_name",
        *(f"{rows}__name" for rows in ("seats", "scores", "memberships", "entries")),
        *(f"uploads__{name}" for name in renaming.NAMES_IN_UPLOAD),
        "=entries__tournament__code",
    ]
    actions = ["lift"]

    @admin.display(description=_("Names"))
    def names(self, player: Player) -> str:
        return listed(sorted(renaming.names_of(player)))

    def matching(self, text: str) -> Q:
        named = Q(name__regex=pattern(text))
        # An account that has never played has no row here yet.
        accounts = Q(username__regex=pattern(text)) | Q(display_name__regex=pattern(text))
        for user in User.objects.filter(accounts, player=None):
            player_for(user)
        return (
            super().matching(text)
            | Q(pk__in=Seat.objects.filter(named).values("named_after"))
            | Q(pk__in=Announcement.objects.filter(named).values("player"))
        )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """With the clubs and tournaments that the same search finds."""
        text, groups = request.GET.get("q", "").strip(), []
        for page in map(self.admin_site.get_model_admin, (Club, Tournament)):
            if text and page.has_view_permission(request):
                rows = page.get_search_results(request, page.get_queryset(request), text)[0]
                groups += [(page.opts, row) for row in rows[: self.list_per_page]]
        return super().changelist_view(request, {"groups": groups})

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if not renaming.hold(obj, form.cleaned_data["new_name"], form.cleaned_data["also"]):
            text = _("They have just logged in, and were not renamed. Search for them again.")
            self.message_user(request, text, messages.ERROR)

    @admin.action(description=_("Let them choose their name again"), permissions=["change"])
    def lift(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            renaming.lift(player)
            self.log_change(request, player, "Let them choose their name again.")
        self.message_user(request, _("They can choose their names again."))
