"""How games hear about accounts."""

from datetime import timedelta

from accounts import signals
from games.live import scheduler
from games.owners import ownership, personal_data, tidying

signals.guest_claimed.connect(ownership.claim_guest)
signals.appearance_changed.connect(ownership.show_new_appearance)
signals.data_requested.connect(personal_data.sections)
signals.login_ended.connect(ownership.check_sockets)
signals.on_deletion(ownership.erase_account)
scheduler.add("tidy", timedelta(hours=1), tidying.tidy)
