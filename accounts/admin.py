from functools import partial
from typing import Any

from allauth.account.admin import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import avatars
from accounts.identity import player_for
from accounts.models import User
from accounts.searching import Searched
from accounts.signals import appearance_changed

# The address is edited on the user; allauth's own list follows it.
admin.site.unregister(EmailAddress)


@admin.register(User)
class UserAdmin(Searched, auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "display_name", "email", "date_joined", "is_active", "is_hidden"]
    search_fields = ["username", "folded_username", "display_name", "email"]
    readonly_fields = ["shown_as", "last_login", "date_joined"]
    actions = ["remove_picture"]
    fieldsets = [
        (None, {"fields": ["username", "password", "shown_as", "is_hidden", "email"]}),
        (
            _("Permissions"),
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        (_("Dates"), {"fields": ["last_login", "date_joined"]}),
    ]

    @admin.display(description=_("Display name"))
    def shown_as(self, user: User) -> str:
        page = reverse("admin:accounts_player_change", args=[player_for(user).pk])
        link = _("Replace their name everywhere")
        return format_html('<bdi>{}</bdi> · <a href="{}">{}</a>', user.name, page, link)

    def save_model(self, request: HttpRequest, obj: User, form: object, change: bool) -> None:
        obj.save()
        transaction.on_commit(partial(appearance_changed.send, User, user=obj))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only the accounts are listed. What goes with them has no Delete of its own."""
        return [str(user) for user in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        # After the admin's own transaction, which would hold the write lock all the while.
        transaction.on_commit(obj.delete)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            user.delete()

    @admin.action(description=_("Remove the picture"), permissions=["change"])
    def remove_picture(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            avatars.remove(user)
        self.message_user(request, _("The pictures are removed."))
