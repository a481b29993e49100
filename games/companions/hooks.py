"""What a shared device adds to a table, and to its owner's data."""

from typing import Any

from django.dispatch import receiver

from accounts import signals
from accounts.identity import identity_for
from accounts.models import Owner, Player
from games.board.seats import earlier_score, purse
from games.board.story import story_html
from games.companions import keeping
from games.live import panels
from games.live.people import people_at
from games.live.presenter import need_of
from games.models import Move
from games.tables.snapshot import Sitter, Snapshot


def may_add(table: Snapshot, device: str | None) -> object:
    has_room = len(table.seats) < table.size
    return has_room and bool(table.seats_at(device)) and not table.with_strangers


def cover(table: Snapshot, seat: Sitter) -> object:
    assert table.deal
    view, is_due = table.deal.game.view(None), table.to_move == seat
    state = view.seats[seat.position]
    return {
        "person": people_at(table, None)[seat.position],
        "cards": state.cards,
        "purse": purse(state, view.rules, earlier_score(table.deal.earlier_points, seat.position)),
        "is_due": is_due,
        "is_giver": is_due and view.asker is not None,
        # Whoever has just played is still holding the device.
        "goes_on": is_due and view.is_extra_play and table.deal.made_by[-1] == Move.By.PERSON,
        "version": str(table.version),
    }


def each_person(table: Snapshot, device: str | None) -> object:
    if (deal := table.deal) is None or not (game := deal.game).is_over:
        return None
    people, seats = people_at(table, None), [seat.position for seat in table.seats_at(device)]
    rows = [
        (people[n], game.places[n], story_html(game, n, people), need_of(table, deal, n, people))
        for n in seats
    ]
    return {"rows": rows, "deal": str(deal.id), "replay_key": deal.replay_key}


@receiver(signals.data_requested)
def section(user: Owner, **kwargs: object) -> dict[str, Any]:
    columns = "started_at", "preset", "players", "place", "points", "abandoned"
    return {
        "people_on_your_devices": [
            {
                "name": each.name,
                "face": each.face,
                "games": list(each.results.order_by("pk").values(*columns)),
            }
            for each in Player.objects.filter(keeper__identity=identity_for(user)).order_by("pk")
        ]
    }


signals.guest_claimed.connect(keeping.follow_guest)
panels.add("companions", "free_seat", may_add)
panels.add("companions", "cover", cover)
panels.add("companions", "each_person", each_person)
panels.add("companions", "head", lambda table, request: table.kind.has_company)
