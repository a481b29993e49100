"""What changes hands when someone logs in or out."""

from django.db import transaction
from django.http import HttpRequest

from accounts import identity, preferences
from accounts.models import Player, User
from accounts.signals import guest_claimed


def logged_in(request: HttpRequest, user: User, **kwargs: object) -> None:
    with transaction.atomic():
        guests = Player.objects.filter(identity=identity.guest_identity(request.COOKIES))
        # Locked, so that of two tabs logging in at once only one finds the guest.
        if guest := guests.select_for_update().first():
            guest_claimed.send(Player, guest=guest, account=identity.player_for(user))
            guest.delete()
        preferences.save(user, preferences.in_cookies(request) | user.preferences)
    identity.start_new_guest(request)


def logged_out(request: HttpRequest, **kwargs: object) -> None:
    identity.forget_visitor(request)
