"""The page that a link to house rules opens."""

from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.names import clean_name
from accounts.private import private_form
from games.house_rules import keeping
from games.house_rules.links import Link
from games.models import HouseRules
from games.tables.forms import MatchForm
from games.words import rule_words


@private_form
def page(request: HttpRequest) -> HttpResponse:
    """A POST keeps the rules under a name."""
    try:
        link = Link.read(request.GET)
    except ValidationError as error:
        return _bad_link(request, error.messages)
    name, errors = request.POST.get("name", link.name), []
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(link.url)
        try:
            named = replace(link, name=clean_name(name))
            keeping.keep(request.user, named)
        except ValidationError as error:
            errors = error.messages
        else:
            messages.success(request, _("These rules are kept. Find them under Rules."))
            return redirect(named.url)
    context = {
        "link": link,
        "address": request.build_absolute_uri(link.url),
        "lines": rule_words.in_force(link.rules),
        "name": name,
        "errors": errors,
    }
    return render(request, "house_rules/page.html", context, status=400 if errors else 200)


@require_POST
def from_form(request: HttpRequest) -> HttpResponse:
    """Any form with a choice of rules can be sent here, in place of starting its game."""
    form = MatchForm(request.POST)
    if not form.is_valid():
        return _bad_link(request, [str(e) for errors in form.errors.values() for e in errors])
    chosen = form.cleaned_data
    return redirect(Link(form.rules(), chosen["length"], form.rules_name(), chosen["players"]).url)


@login_required
@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """It leads to the rules' own page, from which they can be kept again."""
    assert request.user.is_authenticated
    name = request.POST.get("name", "")
    link = next((link for link in keeping.kept_by(request.user) if link.name == name), None)
    if link is None:
        return redirect("house-rules")
    HouseRules.objects.filter(user=request.user, name=link.name).delete()
    messages.success(request, _("These rules are no longer kept. Their link still works."))
    return redirect(link.url)


def _bad_link(request: HttpRequest, reasons: list[str]) -> HttpResponse:
    context = {"title": _("House rules"), "detail": " ".join(reasons)}
    return render(request, "error.html", context, status=400)
