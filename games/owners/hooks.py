"""How games hear about accounts."""

from datetime import timedelta

from django.conf import settings
from django.db.models.signals import pre_delete

from accounts import signals
from games.live import chores
from games.owners import ownership, personal_data, tidying

signals.guest_claimed.connect(ownership.claim_guest)
signals.appearance_changed.connect(ownership.show_new_appearance)
signals.data_requested.connect(personal_data.sections)
signals.login_ended.connect(ownership.check_sockets)
signals.account_closing.connect(ownership.erase_account)
pre_delete.connect(ownership.erase_account, sender=settings.AUTH_USER_MODEL)
chores.add("tidy", timedelta(hours=1), tidying.tidy)
