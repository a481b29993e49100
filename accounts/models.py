from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, usernames
from accounts.faces import Face
from accounts.signals import account_closing

USERNAME_TAKEN = _("That username is taken. Choose another.")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_username=usernames.fold(username or ""))


class User(auth.AbstractUser):
    username = models.CharField(
        _("username"),
        max_length=usernames.MAX_LENGTH,
        unique=True,
        validators=[usernames.validate],
        error_messages={"unique": USERNAME_TAKEN},
    )
    # Text, since folding can lengthen a name: ß becomes ss.
    folded_username = models.TextField(unique=True, editable=False)
    display_name = models.CharField(
        _("display name"), max_length=names.MAX_STORED_LENGTH, blank=True
    )
    # A copy of Avatar.key, so that showing someone takes no join.
    avatar_key = models.CharField(max_length=32, blank=True, editable=False)
    preferences = models.JSONField(default=dict, blank=True)
    logged_out_at = models.DateTimeField(null=True, blank=True, editable=False)
    is_hidden = models.BooleanField(_("hidden from rankings"), default=False, db_default=False)

    objects: ClassVar[UserManager] = UserManager()

    def save(self, **kwargs: Any) -> None:
        self.folded_username = usernames.fold(self.username)
        self.email = self.email.lower()  # as allauth looks it up
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "folded_username"}
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        account_closing.send(User, instance=self)
        return super().delete(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        namesakes = User.objects.filter(folded_username=usernames.fold(self.username))
        if namesakes.exclude(pk=self.pk).exists():
            raise ValidationError({"username": USERNAME_TAKEN})

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        # Not Django's NFKC, which respells ordinary Thai. Only the folded copy needs that.
        return names.tidy(username) if isinstance(username, str) else username

    @property
    def name(self) -> str:
        """What others see. It always passes `clean_name`, even if a script made the account."""
        shortened = "".join(names.characters(self.username)[: names.MAX_LENGTH])
        try:
            return names.clean_name(self.display_name or shortened)
        except ValidationError:
            return gettext("Player %(number)s") % {"number": self.pk}

    @property
    def login_stamp(self) -> int:
        """Changes whenever one of the account's log-ins may have ended."""
        return hash((self.password, self.is_active, self.logged_out_at))

    @property
    def initials(self) -> str:
        return names.initials(self.name)

    @property
    def avatar_url(self) -> str:
        is_shown = self.avatar_key and not settings.SEVENS_SCHOOL
        return reverse("avatar", args=[self.avatar_key]) if is_shown else ""


class Avatar(models.Model):
    """Apart from the user, whose row is read for every request."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    key = models.CharField(max_length=32, unique=True)  # new with each picture
    image = models.BinaryField()  # WebP

    def __str__(self) -> str:
        return f"Avatar of {self.user}"


class Player(models.Model):
    """Whoever takes a seat: an account, a guest known by a cookie, or a companion of either."""

    identity = models.CharField(max_length=80, unique=True)  # see accounts.identity
    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True)
    face = models.CharField(max_length=16, choices=Face, blank=True, db_default="", default="")
    rank = models.PositiveSmallIntegerField(default=0, db_default=0)  # 0 is none, and 1 is 10 kyu
    # For someone who plays on another's device.
    keeper = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="companions"
    )
    # A companion's own, or the one that staff gave anyone.
    name = models.CharField(max_length=names.MAX_STORED_LENGTH, blank=True, db_default="")
    name_is_held = models.BooleanField(_("name set by staff"), default=False, db_default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.user or f"Guest {self.pk}")

    def save(self, **kwargs: Any) -> None:
        if self._state.adding and self.keeper and self.keeper.name_is_held:
            # Or a made-up companion could bear the name that staff took away.
            self.name, self.name_is_held = self.keeper.name, True
        super().save(**kwargs)

    def erase(self) -> None:
        """A guest, as an account is deleted: the bulk in short transactions, and then the rest."""
        account_closing.send(Player, instance=self)
        with transaction.atomic():
            account_closing.send(Player, instance=self)
            self.delete()


Owner = User | Player  # whose data it is: an account, or a guest
