from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts import signals
        from games import broadcast, ownership, personal_data, runner, tables
        from games.daily import attempts

        tables.changed.connect(broadcast.table_changed)
        tables.changed.connect(runner.table_changed)
        tables.changed.connect(attempts.review_when_over)

        signals.guest_claimed.connect(ownership.claim_guest)
        signals.appearance_changed.connect(ownership.show_new_appearance)
        signals.data_requested.connect(personal_data.sections)
        signals.login_ended.connect(ownership.check_sockets)
        signals.account_closing.connect(ownership.erase_account)
        pre_delete.connect(ownership.erase_account, sender=settings.AUTH_USER_MODEL)
