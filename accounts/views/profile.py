"""The logged-in user's own pages. None takes a user's id, so none can show anyone else."""

from dataclasses import asdict

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import avatars, preferences
from accounts.download import as_file, data_of
from accounts.forms import AvatarForm, EmailForm, PasswordCheckForm, ProfileForm, email_help
from accounts.models import User
from accounts.private import private_form, private_page
from accounts.school import TURNED_OFF


@login_required
@private_form
def profile(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _profile_page(request)
    form = ProfileForm(_user(request), request.POST, request.FILES)
    if not form.is_valid():
        # A page can be given back with what was typed, but not with a chosen file.
        if image := form.cleaned_data.get("avatar"):
            avatars.replace(_user(request), image)
            messages.success(request, _("Your picture is saved."))
        return _profile_page(request, form=form)
    form.save(_user(request))
    return _done(request, _("Your profile is saved."))


@login_required
@private_form
def picture(request: HttpRequest) -> HttpResponse:
    """The picture alone, for scripts."""
    if request.method != "POST":  # a refusal leaves this address in the browser
        return redirect("profile")
    if "remove" in request.POST:
        avatars.remove(_user(request))
        return _done(request, _("Your picture is removed."))
    form = AvatarForm(request.POST, request.FILES)
    if not form.is_valid():
        return _profile_page(request, avatar_form=form)
    avatars.replace(_user(request), form.cleaned_data["avatar"])
    return _done(request, _("Your picture is saved."))


@require_POST
def save_preferences(request: HttpRequest) -> HttpResponse:
    """For the page's script, which has no use for a redirect to the log-in page."""
    if not request.user.is_authenticated:
        return HttpResponse(status=403)
    changes = preferences.valid(request.POST)
    if not changes:
        return HttpResponse(status=400)
    preferences.save(request.user, changes)
    return HttpResponse(status=204)


@require_POST
def save_guest_preferences(request: HttpRequest) -> HttpResponse:
    changes = preferences.valid(request.POST)
    response = HttpResponse(status=204 if changes else 400)
    preferences.save_in_cookies(response, changes)
    return response


@login_required
@private_form
def email(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    if settings.SEVENS_SCHOOL and not user.email:
        raise PermissionDenied(str(TURNED_OFF))
    data = request.POST if request.method == "POST" else None
    form = EmailForm(data, user=user, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data.get("email", "")
        user.save(update_fields=["email"])
        saved, removed = _("Your e-mail address is saved."), _("Your e-mail address is removed.")
        return _done(request, saved if user.email else removed)
    context = {"form": form, "email_help": email_help()}
    return render(request, "account/email.html", context, status=400 if form.errors else 200)


@login_required
@private_page
def download(request: HttpRequest) -> HttpResponse:
    return as_file(data_of(_user(request)))


@login_required
@private_form
def delete(request: HttpRequest) -> HttpResponse:
    user = _user(request)
    form = PasswordCheckForm(request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        user.delete()
        auth.logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(
        request, "account/delete.html", {"form": form}, status=400 if form.errors else 200
    )


def _profile_page(
    request: HttpRequest, form: ProfileForm | None = None, avatar_form: AvatarForm | None = None
) -> HttpResponse:
    shown = form or ProfileForm(_user(request), initial=asdict(preferences.preferences_of(request)))
    context = {"form": shown, "avatar": (avatar_form or shown)["avatar"]}
    return render(
        request, "account/profile.html", context, status=400 if form or avatar_form else 200
    )


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("profile")


def _user(request: HttpRequest) -> User:
    assert request.user.is_authenticated
    return request.user
