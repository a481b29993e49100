"""A guest's own data. Their cookie is all the proof that there is."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.download import as_file, data_of_guest
from accounts.identity import forget_visitor, identity_of
from accounts.models import Player
from accounts.private import private_form, private_page


@private_page
def download(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account-download")
    return as_file(data_of_guest(_guest(request)))


@private_form
def erase(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("account-delete")
    if request.method != "POST":
        return render(request, "account/erase_guest.html")
    if guest := _guest(request):
        guest.erase()
    forget_visitor(request)
    messages.success(request, _("Your data is erased."))
    return redirect("home")


def _guest(request: HttpRequest) -> Player | None:
    return Player.objects.filter(identity=identity_of(request)).first()
