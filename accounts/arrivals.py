"""What changes hands when someone logs in or out."""

from collections.abc import Collection

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts import identity, preferences
from accounts.models import Player, User
from accounts.signals import guest_claimed, login_ended


def logged_in(request: HttpRequest, user: User, **kwargs: object) -> None:
    guests = Player.objects.filter(identity=identity.guest_identity(request.COOKIES))
    if guest := guests.first():
        guest_claimed.send(Player, guest=guest, account=identity.player_for(user))
    with transaction.atomic():
        # Locked, so that of two tabs logging in at once only one finds the guest.
        if guest := guests.select_for_update().first():
            guest_claimed.send(Player, guest=guest, account=identity.player_for(user))
            guest.delete()
        preferences.save(user, preferences.in_cookies(request) | user.preferences)
    identity.start_new_guest(request)


def logged_out(request: HttpRequest, user: User | None = None, **kwargs: object) -> None:
    identity.forget_visitor(request)
    if user and User.objects.filter(pk=user.pk).update(logged_out_at=timezone.now()):
        request.session.flush()  # Django would do so only after the sockets had looked
        login_ended.send(User, user=user)


def user_saved(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: object
) -> None:
    if not created and (update_fields is None or {"password", "is_active"} & set(update_fields)):
        login_ended.send(User, user=instance)
