"""What only a club's owner can do."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.identity import identity_of
from accounts.private import private_form
from games.clubs import membership
from games.clubs.forms import ClubForm
from games.clubs.group import ClubGroup
from games.friends.invite import invite_to
from games.live.replies import explaining
from games.models import Club, ClubResult, Member
from games.tables.refusals import NotPossible


def owners(change: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    @require_POST
    @wraps(change)
    def view(request: HttpRequest, key: str, **parts: str) -> HttpResponse:
        with explaining(request), membership.as_owner(key, identity_of(request)) as owner:
            if response := change(request, owner, **parts):
                return response
        return redirect("club-settings", key)

    return view


@private_form
def settings(request: HttpRequest, key: str) -> HttpResponse:
    owner = membership.owner_of(key, identity_of(request))
    if request.method != "POST":
        form = ClubForm(initial=ClubForm.initial_of(owner.club))
    elif (form := ClubForm(request.POST)).is_valid():
        with explaining(request), membership.as_owner(key, identity_of(request)):
            Club.objects.filter(key=key).update(**form.columns())
        return redirect("club", key)

    def link_for(member: Member) -> str:
        is_open = member.claim_key and member.claim_until and member.claim_until > timezone.now()
        return (
            invite_to(request, reverse("club-claim", args=[member.claim_key])).url
            if is_open
            else ""
        )

    others = owner.club.members.exclude(pk=owner.pk).exclude(player=None)
    members = others.exclude(status=Member.Status.LEFT).select_related("player").order_by("pk")

    def companions(member: Member) -> list[str]:
        return [
            m.name
            for m in members
            if m.is_in and m.player and m.player.keeper_id == member.player_id
        ]

    context = {
        "club": owner.club,
        "form": form,
        "members": [(each, link_for(each), companions(each)) for each in members],
    }
    return render(request, "clubs/settings.html", context, status=400 if form.errors else 200)


@owners
def replace_link(request: HttpRequest, owner: Member) -> HttpResponse:
    membership.replace_link(owner.club)
    messages.info(request, _("The club has a new link, and the old one no longer works."))
    return redirect("club", owner.club.key)


@owners
def new_season(request: HttpRequest, owner: Member) -> HttpResponse:
    club = owner.club
    if not ClubResult.objects.filter(member__club=club, season=club.season).exists():
        raise NotPossible(_("This season has no games yet."))
    Club.objects.filter(pk=club.pk).update(season=club.season + 1)
    return redirect("club", club.key)


@owners
def delete(request: HttpRequest, owner: Member) -> HttpResponse:
    membership.delete(owner.club)
    messages.info(request, _("The club is deleted. Everyone keeps their own games."))
    return redirect("home")


@owners
def hand_over(request: HttpRequest, owner: Member, member: str) -> HttpResponse:
    membership.hand_over(ClubGroup(owner.club).find(member))
    return redirect("club", owner.club.key)


@owners
def offer_move(request: HttpRequest, owner: Member, member: str) -> None:
    membership.offer_move(ClubGroup(owner.club).find(member))
