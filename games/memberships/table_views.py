"""The same at a table, where the reply is the table as it then stands."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.identity import identity_of, player_of
from accounts.names import clean_name
from games.live.names import remember_name
from games.live.replies import Request, action, reply, visible_table
from games.memberships import holding, moving
from games.memberships.groups import Group, TableGroup
from games.tables.actions import seated
from games.tables.refusals import Malformed, NotPossible
from games.words import unnumbered


@action
def rename(request: Request, key: str) -> HttpResponse:
    identity = identity_of(request)
    try:
        name = clean_name(unnumbered(request.POST.get("name", "")))
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
    with TableGroup.editing(key) as table:
        identity = seated(table.table, identity).identity
        if not table.table.with_friends or table.table.with_strangers:
            raise NotPossible(_("Names can’t be changed at this table."))
        group: Group = table.parent if table.parent and table.parent.place_of(identity) else table
        mine = group.place_of(identity)
        holding.rename(group, mine, table.name_for(mine.player, name) if group is table else name)
    return remember_name(reply(request, visible_table(request, key)), name)


@action
def ask(request: HttpRequest, key: str, seat: str) -> None:
    with TableGroup.editing(key) as group:
        place, asker = moving.find(group, seat), player_of(request)
        sitter = group.table.seat_of(place.player.identity)
        if sitter and sitter.is_here:
            raise NotPossible(_("Someone is using that seat just now."))
        parent = group.parent
        if (
            parent
            and (whole := parent.place_of(place.player.identity))
            and parent.may_ask_for(whole)
        ):
            moving.check_move(parent, whole, asker)
        moving.ask(group, place, asker)


@action
def answer(request: HttpRequest, key: str, seat: str) -> None:
    agree = "agree" in request.POST
    asker = request.POST.get("agree" if agree else "refuse", "")
    with TableGroup.editing(key) as group:
        moving.answer(group, moving.find(group, seat), identity_of(request), asker, agree)
