from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import arrivals, mail

        user_logged_in.connect(arrivals.logged_in)
        user_logged_out.connect(arrivals.logged_out)
        post_save.connect(mail.forget_old_addresses, sender=self.get_model("User"))
        post_save.connect(arrivals.user_saved, sender=self.get_model("User"))
