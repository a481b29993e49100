"""How the apps that hold a player's games hear about the account."""

from collections.abc import Callable

from django.conf import settings
from django.db.models.signals import pre_delete
from django.dispatch import Signal

# With `guest` and `account`, Players or a companion of each.
# Sent twice: first outside any transaction, for the bulk
# of the work, and then in the one that deletes the guest, for whatever has come since.
guest_claimed = Signal()

# With `instance`, an `Owner`, before the transaction that deletes them. Within it, a user has
# `pre_delete` and a guest has this again.
account_closing = Signal()

# With `user`, after something that may have ended a log-in.
login_ended = Signal()

# With `user`, after a new name or picture is saved.
appearance_changed = Signal()

# With `user`, an `Owner`. Each receiver returns a dict of sections for the download.
data_requested = Signal()


def on_deletion(receiver: Callable[..., None]) -> Callable[..., None]:
    """For both signals, since deleting a queryset of users sends only `pre_delete`."""
    account_closing.connect(receiver)
    pre_delete.connect(receiver, sender=settings.AUTH_USER_MODEL)
    return receiver
