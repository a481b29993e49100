"""What changes hands when someone logs in or out."""

from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts import identity, preferences
from accounts.models import Player, User
from accounts.signals import guest_claimed, login_ended


def logged_in(request: HttpRequest, user: User, **kwargs: object) -> None:
    if guest := Player.objects.filter(identity=identity.guest_identity(request.COOKIES)).first():
        absorb(guest, identity.player_for(user))
    preferences.save(user, preferences.in_cookies(request) | user.preferences)
    identity.start_new_guest(request)


def absorb(guest: Player, account: Player) -> None:
    """Hand over the bulk of what a guest has in short transactions, and then the rest."""
    guest_claimed.send(Player, guest=guest, account=account)
    with transaction.atomic():
        # Locked, so that of two tabs logging in at once only one finds the guest.
        if locked := Player.objects.select_for_update().filter(pk=guest.pk).first():
            guest_claimed.send(Player, guest=locked, account=account)
            locked.delete()


def logged_out(request: HttpRequest, user: User | None = None, **kwargs: object) -> None:
    identity.forget_visitor(request)
    if user and User.objects.filter(pk=user.pk).update(logged_out_at=timezone.now()):
        request.session.flush()  # Django would do so only after the sockets had looked
        login_ended.send(User, user=user)


def user_saved(
    instance: User, created: bool, update_fields: Collection[str] | None, **kwargs: object
) -> None:
    if not created and (update_fields is None or {"password", "is_active"} & set(update_fields)):
        # The admin saves in a transaction, which must not go on to lock their tables.
        transaction.on_commit(partial(login_ended.send, User, user=instance))
