"""What playing with friends adds to a table: the waiting room above all."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.faces import Face
from games.friends import listing
from games.friends.invite import invite_for
from games.live import panels
from games.live.names import remembered_name
from games.live.news import news_html
from games.live.people import people_at
from games.live.presenter import may_have_a_seat
from games.live.reactions import REACTIONS
from games.models import Table
from games.tables import events
from games.tables.snapshot import Snapshot
from games.words import LEVEL_NAMES, aliases


def waiting_room(table: Snapshot, identity: str | None) -> object:
    me = table.seat_of(table.speaker(identity))
    return panels.draw(panels.IN_ROOM, table, identity) | {
        "here": [seat.id for seat in table.seats_at(identity) if seat.keeper and seat != me],
        "seated": me is not None,
        "hosting": me and me.is_host,
        "may_log_in": may_have_a_seat(table, identity),
        "people": people_at(table, me),
        "news": news_html(table, identity),
        "bars": table.bars,
        "newcomer": panels.draw(["watching"], table, identity)["watching"],
        "may_rename": not table.with_strangers,
        "free": table.size - len(table.seats),
        "rules_name": table.rules_title,
        "length": table.length,
        "timer": table.timer,
        "listed": table.listed,
        "rated": table.rated,
        "faces": [(face, face.label) for face in (aliases.FACES if table.with_strangers else Face)],
        "levels": LEVEL_NAMES.items(),
        "closed": table.status == Table.Status.ABANDONED,
    }


def invitation(table: Snapshot, request: HttpRequest) -> object:
    more = panels.draw(panels.IN_PAGE, table, request)
    context = {"invite": invite_for(request, table.key), "name": remembered_name(request)}
    return table.kind.has_company and context | {"reactions": REACTIONS} | more


def unfurled(table: Snapshot, request: HttpRequest) -> object:
    host = next((seat.name for seat in table.people if seat.is_host), "")
    if table.status != Table.Status.WAITING:
        title = _("A game of Sevens")
    elif host and not table.with_strangers:
        title = _("%(name)s invites you to play Sevens") % {"name": host}
    else:
        title = _("Come and play Sevens")
    return table.kind.has_company and {
        "title": title,
        "request": request,
        "site_url": request.build_absolute_uri("/")[:-1],
    }


def may_reopen(table: Snapshot, identity: str | None) -> object:
    me = table.seat_of(identity)
    return table.kind.has_company and me and me.is_host and not table.in_match


def tally(table: Snapshot, identity: str | None) -> object:
    if not table.wins:
        return False
    people = people_at(table, table.seat_of(identity))
    rows = [(person.called, wins) for person, wins in zip(people, table.wins, strict=True) if wins]
    return {"rows": tuple(sorted(rows, key=lambda row: -row[1]))}


def tell_home_pages(table: Snapshot, **kwargs: object) -> None:
    if table.listed and not (table.deal and table.deal.made_by):
        listing.listed.changed()


events.changed.connect(tell_home_pages)
panels.add("friends", "result_note", tally)
panels.add("friends", "room", waiting_room)
panels.add("friends", "extras", invitation)
panels.add("friends", "way_back", may_reopen)
panels.add("friends", "head", unfurled)
panels.add("friends", "menu", lambda table, request: table.kind.has_company)
panels.add("friends", "bar_button", lambda table, me: table.kind.has_company and table.seat_of(me))
