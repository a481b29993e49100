"""Opening a table for friends, and what people do in its waiting room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.faces import Face
from accounts.identity import identity_of, player_of
from accounts.logins import insist_on_account
from accounts.preferences import preferences_of
from accounts.private import private_form, private_page
from games.friends import waiting_room
from games.friends.forms import NameForm, OpenTableForm, SetupForm
from games.friends.invite import invite_for, qr_picture
from games.live import reactions
from games.live.names import remember_name, remembered_name
from games.live.people import people_at
from games.live.replies import Request, action, reply, visible_table
from games.tables.refusals import valid

TABLE_COOKIE = "sevens_table"


@private_form
def open_table(request: HttpRequest) -> HttpResponse:
    insist_on_account(request)
    if request.method != "POST":
        usual = OpenTableForm.remembered(request, TABLE_COOKIE)
        form = OpenTableForm(initial=usual | {"name": remembered_name(request), "listed": False})
    elif (form := OpenTableForm(request.POST)).is_valid():
        name, pace = form.cleaned_data["name"], preferences_of(request).pace
        key = waiting_room.open_table(player_of(request), name, form.setup(), pace)
        response = remember_name(redirect("table", key), name)
        # Letting strangers in is a choice to make afresh each time.
        form.remember(request, response, TABLE_COOKIE, leave_out={"name", "listed", "rated"})
        return response
    context = {"form": form, "unfolded": bool(form.errors.keys() - {"name"})}
    return render(request, "friends/open_table.html", context, status=400 if form.errors else 200)


@action
def join(request: Request, key: str) -> HttpResponse:
    is_named = not visible_table(request, key).with_strangers
    name = valid(NameForm(request.POST)).cleaned_data["name"] if is_named else ""
    waiting_room.join(key, player_of(request), name)
    return remember_name(reply(request, visible_table(request, key)), name)


@action
def pick_face(request: HttpRequest, key: str) -> None:
    waiting_room.pick_face(key, identity_of(request), request.POST.get("face", ""))


@action
def add_cpu(request: HttpRequest, key: str) -> None:
    waiting_room.add_cpu(key, identity_of(request), request.POST.get("level", "normal"))


@action
def set_level(request: HttpRequest, key: str, seat: str) -> None:
    waiting_room.set_level(key, identity_of(request), seat, request.POST.get("level", ""))


@action
def remove_cpu(request: HttpRequest, key: str, seat: str) -> None:
    waiting_room.remove_cpu(key, identity_of(request), seat)


@action
def allow_hint(request: HttpRequest, key: str, seat: str) -> None:
    waiting_room.allow_hint(key, identity_of(request), seat, request.POST.get("allow") == "yes")


@action
def change_setup(request: HttpRequest, key: str) -> None:
    waiting_room.change_setup(key, identity_of(request), valid(SetupForm(request.POST)).setup())


@action
def start(request: HttpRequest, key: str) -> None:
    waiting_room.start(key, identity_of(request))


@action
def reopen(request: HttpRequest, key: str) -> None:
    waiting_room.reopen(key, identity_of(request))


@action
def react(request: HttpRequest, key: str) -> None:
    reactions.react(key, identity_of(request), request.POST.get("reaction", ""))


@private_page
def setup_dialog(request: HttpRequest, key: str) -> HttpResponse:
    table = visible_table(request, key)
    form = SetupForm(initial=SetupForm.initial_at(table))
    form.with_cpus = len(table.people) < len(table.seats)
    return render(request, "friends/setup_dialog.html", {"key": key, "form": form})


@private_page
def players_dialog(request: HttpRequest, key: str) -> HttpResponse:
    table = visible_table(request, key)
    me = table.seat_of(table.speaker(identity_of(request)))
    context: dict[str, object] = {
        "key": key,
        "people": people_at(table, me),
        "hosting": me and me.is_host,
        "rated": table.rated,
        "latecomers": [each.name for each in table.latecomers],
        "own_name": me.name if me and not table.with_strangers else "",
        "may_rename": not (table.with_strangers or table.group_key),
    }
    context |= {"bars": table.bars, "faces": [] if table.with_strangers else Face.choices}
    return render(request, "friends/players_dialog.html", context)


@private_page
def seat_dialog(request: HttpRequest, key: str) -> HttpResponse:
    table = visible_table(request, key)
    context = {
        "key": key,
        "guests": table.guests if table.is_among_friends else [],
        "is_under_way": table.deal is not None,
        "name": remembered_name(request),
    }
    return render(request, "friends/seat_dialog.html", context)


@require_safe
def qr_code(request: HttpRequest, key: str) -> HttpResponse:
    visible_table(request, key)
    return qr_picture(invite_for(request, key).url)
