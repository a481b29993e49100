"""How the apps that hold a player's games hear about the account."""

from django.dispatch import Signal

# With `guest` and `account`, both Players, in the transaction that then deletes the guest.
guest_claimed = Signal()

# With `user`, after a new name or picture is saved.
appearance_changed = Signal()

# With `user`. Each receiver returns a dict of sections for the download.
data_requested = Signal()
