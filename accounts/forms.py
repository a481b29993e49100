from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import avatars, mail, names, pictures, preferences
from accounts.models import Player, User
from accounts.preferences import Pace
from accounts.school import TURNED_OFF
from accounts.signals import appearance_changed

PASSWORD_HELP = _("At least 8 characters, and not an obvious one.")
# Phones would otherwise "correct" a username into another word.
VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class PlainForm(forms.Form):
    """Gives allauth's fields the site's own words, without placeholders that repeat the label."""

    wording: dict[str, tuple[Any, Any]] = {}  # a label and help, by field

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def __getitem__(self, name: str) -> forms.BoundField:
        # Not in __init__, which allauth's forms run before they add their fields.
        if name in self.wording:
            field = self.fields[name]
            field.label, field.help_text = self.wording[name]
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(VERBATIM)
        return super().__getitem__(name)


class LoginForm(allauth.LoginForm, PlainForm):
    wording = {"login": (_("Username"), ""), "password": (_("Password"), "")}


class SignupForm(allauth.SignupForm, PlainForm):
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.wording = {
            "username": (_("Username"), ""),
            "password1": (_("Password"), PASSWORD_HELP),
            "password2": (_("Password again"), ""),
            "email": (_("E-mail (optional)"), email_help()),
        }
        if settings.SEVENS_SCHOOL:
            del self.fields["email"], self.wording["email"]


class ChangePasswordForm(allauth.ChangePasswordForm, PlainForm):
    wording = {
        "oldpassword": (_("Current password"), ""),
        "password1": (_("New password"), PASSWORD_HELP),
        "password2": (_("New password again"), ""),
    }


class SetPasswordForm(allauth.SetPasswordForm, PlainForm):
    wording = ChangePasswordForm.wording


class ResetPasswordForm(allauth.ResetPasswordForm, PlainForm):
    wording = {"email": (_("E-mail"), "")}


class ResetPasswordKeyForm(allauth.ResetPasswordKeyForm, PlainForm):
    wording = ChangePasswordForm.wording


class PasswordCheckForm(allauth.ReauthenticateForm, PlainForm):
    """Wrong answers count toward the log-in limit."""

    wording = {"password": (_("Your password"), "")}


class EmailForm(PasswordCheckForm):
    """Asks for the password, because whoever sets the address can reset it."""

    email = forms.EmailField(
        label=_("E-mail"),
        help_text=_("Leave it empty to remove your address."),
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    field_order = ["email", "password"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.SEVENS_SCHOOL:  # where an address can only be removed
            del self.fields["email"]


class AvatarForm(PlainForm):
    avatar = forms.FileField(
        label=_("Picture"),
        help_text=_("JPEG, PNG, WebP, GIF or HEIC, up to 25 MB."),
        widget=forms.FileInput({"accept": "image/*,.heic,.heif"}),
        error_messages={
            "required": _("Choose a picture first."),
            "empty": _("That file is empty. Choose a picture."),
        },
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["avatar"].widget.attrs.update(
            {"data-max-bytes": pictures.MAX_BYTES, "data-too-heavy": pictures.too_heavy()}
        )

    def clean_avatar(self) -> bytes:
        upload = self.cleaned_data["avatar"]
        if upload and settings.SEVENS_SCHOOL:
            raise forms.ValidationError(TURNED_OFF)
        return pictures.square(upload) if upload else b""


class ProfileForm(AvatarForm):
    remove_avatar = forms.BooleanField(label=_("Remove my picture"), required=False)
    display_name = forms.CharField(
        label=_("Display name"),
        help_text=_("What other players see. Leave it empty to use your username."),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto"}),
    )
    pace = forms.ChoiceField(
        label=_("Computer’s pace"), choices=Pace.choices, widget=forms.RadioSelect
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["avatar"].required = False
        field = self.fields["display_name"]
        field.initial = user.display_name
        if Player.objects.filter(user=user, name_is_held=True).exists():
            field.disabled, field.help_text = True, names.SET_BY_STAFF
        for name, label in preferences.SWITCHES.items():
            self.fields[name] = forms.BooleanField(label=label, required=False)

    def switches(self) -> list[forms.BoundField]:
        return [self[name] for name in preferences.SWITCHES]

    def clean_display_name(self) -> str:
        given = self.cleaned_data["display_name"]
        return names.clean_name(given) if given else ""

    def save(self, user: User) -> None:
        data = self.cleaned_data
        switches = {name: "on" if data[name] else "off" for name in preferences.SWITCHES}
        preferences.save(user, {**switches, "pace": data["pace"]})
        if data["avatar"]:
            avatars.replace(user, data["avatar"])
        elif data["remove_avatar"]:
            avatars.remove(user)
        if data["display_name"] != user.display_name:
            user.display_name = data["display_name"]
            user.save(update_fields=["display_name"])
            appearance_changed.send(User, user=user)


def email_help() -> Any:
    if mail.can_send():
        return _("Used only to reset your password.")
    return _("This site sends no e-mail at present, so keep your password safe.")
