"""What anyone, or any member, can do. The owner's views are in `owner_views`."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.preferences import preferences_of
from accounts.private import private_form, private_page
from games.clubs import facts, membership, playing, presenter
from games.clubs.forms import NewClubForm, TitleForm
from games.clubs.group import ClubGroup
from games.companions import forms as companions
from games.friends.forms import NameForm
from games.friends.invite import invite_to
from games.live import pages
from games.live.names import remember_name, remembered_name
from games.live.replies import explaining, visible_table
from games.live.topics import Look
from games.memberships import door, joining
from games.models import Club, ReplacedLink
from games.models.membership import LEFT, REMOVED


@private_form
def new(request: HttpRequest) -> HttpResponse:
    insist_on_account(request)
    if request.method != "POST":
        form = NewClubForm(initial={"name": remembered_name(request), "players": 6})
    elif (form := NewClubForm(request.POST)).is_valid():
        name = form.cleaned_data["name"]
        with explaining(request):
            club = membership.found(player_of(request), name, **form.columns())
            return remember_name(redirect("club", club.key), name)
    context = {"form": form, "unfolded": bool(form.errors.keys() - {"name", "title"})}
    return render(request, "clubs/new.html", context, status=400 if form.is_bound else 200)


@private_form
def from_table(request: HttpRequest, key: str) -> HttpResponse:
    """Leads to the table's club, or offers to make or join one."""
    table = visible_table(request, key)
    if club := Club.objects.filter(tables=table.id).first():
        if not playing.is_invited(table, identity_of(request)):
            return redirect("club", club.key)
        if request.method == "POST" and "title" not in request.POST:
            with explaining(request):
                playing.accept(table, player_of(request))
                return redirect("club", club.key)
        return render(request, "clubs/invited.html", {"club": club})
    form = TitleForm(request.POST or None, label_suffix="")
    if form.is_valid():
        with explaining(request):
            club = playing.found_at(key, player_of(request), form.cleaned_data["title"])
            return redirect("club", club.key)
    context = {"form": form, "people": table.people}
    return render(request, "clubs/from_table.html", context, status=400 if form.is_bound else 200)


@private_page
def page(request: HttpRequest, key: str) -> HttpResponse:
    if ClubGroup.status_of(key, identity_of(request)) == LEFT:
        return redirect("home")  # a page that was open when they left
    member = membership.member_of(key, identity_of(request))
    club = member.club
    context = pages.context(request, "club", key) | {
        "club": club,
        "member": member,
        "invite": invite_to(request, reverse("club-join", args=[club.invite_key])),
    }
    if member.is_owner and not request.user.is_authenticated:
        context["recovery"] = invite_to(
            request, reverse("club-recover", args=[key, club.recovery_key])
        )
    return render(request, "clubs/page.html", context)


@private_page
def season(request: HttpRequest, key: str, number: int) -> HttpResponse:
    member = membership.member_of(key, identity_of(request))
    if not 0 < number <= member.club.season:
        raise Http404
    asked = request.GET.get("page", "")
    page = max(1, int(asked)) if asked.isdecimal() and len(asked) < 9 else 1
    found = facts.season_page(member.club_id, number, page)
    html = presenter.season_html(Look(afresh=True), key, number, found, member.pk, page)
    context = {"club": member.club, "season": html}
    return render(request, "clubs/past_season.html", context)


@private_form
def join(request: HttpRequest, key: str) -> HttpResponse:
    identity = identity_of(request)
    club = (
        Club.objects.filter(invite_key=key).first() or get_object_or_404(ReplacedLink, key=key).club
    )
    group = ClubGroup(club)
    mine = group.member_of(identity)
    # Someone else may have sat down at a guest's computer.
    is_another = (request.POST or "another" in request.GET) and mine and group.may_ask_for(mine)
    if mine and mine.is_in and not (is_another and club.invite_key == key):
        return redirect("club", club.key)
    if club.invite_key != key:
        return render(request, "clubs/replaced.html", status=404)
    if mine and mine.status == REMOVED:
        raise PermissionDenied(group.you_are_removed)
    data = request.POST if request.method == "POST" else None
    form = NameForm(
        data, initial={"name": "" if is_another else remembered_name(request)}, label_suffix=""
    )
    if door.is_about_moving(request):
        return door.ask(request, group)
    if form.is_valid():
        return door.enter(request, group, form.cleaned_data["name"], request.path)
    names = {"name": get_object_or_404(club.members, is_owner=True).name, "club": club.name}
    invitation = _("%(name)s invites you to %(club)s") % names
    context = {"club": club, "form": form, "invitation": invitation} | door.context(request, group)
    return render(request, "clubs/join.html", context, status=400 if form.is_bound else 200)


@private_form
def claim(request: HttpRequest, key: str) -> HttpResponse:
    """Only a POST uses the link up, since a chat app opens it for a preview."""
    used = membership.memberships(identity_of(request)).filter(claim_key=key, claim_until=None)
    if mine := used.first():
        return redirect("club", mine.club.key)
    with explaining(request):
        member = membership.offered(key)
        if request.method != "POST":
            return render(request, "clubs/claim.html", {"member": member})
        club = membership.claim(key, player_of(request))
        return remember_name(redirect("club", club.key), member.name)
    return redirect("home")


@private_form
def recover(request: HttpRequest, key: str, secret: str) -> HttpResponse:
    """As with `claim`, only a POST uses the link up."""
    if membership.memberships(identity_of(request)).filter(club__key=key, is_owner=True).exists():
        return redirect("club", key)
    with explaining(request):
        owner = membership.recoverable(key, secret)
        if request.method != "POST":
            return render(request, "clubs/claim.html", {"member": owner})
        membership.recover(key, secret, player_of(request))
        if not request.user.is_authenticated:
            messages.info(request, _("The club is yours again. Keep its new recovery link."))
        return remember_name(redirect("club", key), owner.name)
    return redirect(request.path)


@private_page
def go_on(request: HttpRequest, key: str) -> HttpResponse:
    """From a club's unfinished table to where the club is now, which may be that table."""
    return redirect("table", playing.where_now(visible_table(request, key), identity_of(request)))


@require_POST
def play(request: HttpRequest, key: str) -> HttpResponse:
    with explaining(request):
        identity, who = identity_of(request), request.POST.getlist("who")
        here = membership.on_the_device(membership.member_of(key, identity))
        if len(here) > 1 and not who:
            context = {"club": here[0].club, "members": here, "is_again": "asked" in request.POST}
            return render(request, "clubs/who_plays.html", context)
        table = playing.play(key, identity, preferences_of(request).pace, who)
        return redirect("table", table)
    return redirect("club", key)


@private_form
def add_someone(request: HttpRequest, key: str) -> HttpResponse:
    """A member who plays on this member's device."""
    identity = identity_of(request)
    member = membership.member_of(key, identity)
    if request.method == "POST":
        with explaining(request), membership.as_member(key, identity):
            companion = companions.companion_in(request)
            joining.join(ClubGroup(member.club), companion, companion.name)
            return redirect("club", key)
    taken = {each.player.identity for each in membership.on_the_device(member) if each.player}
    context = companions.choices(identity, set(taken))
    context |= {"club": member.club, "typed": request.POST.get("name", "")}
    return render(request, "clubs/add_someone.html", context, status=400 if request.POST else 200)


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    if ClubGroup.status_of(key, identity_of(request)) == LEFT:
        return redirect("home")  # a second press, or another tab
    with explaining(request), membership.as_member(key, identity_of(request)) as member:
        membership.leave(member)
        return redirect("home")
    return redirect("club", key)
