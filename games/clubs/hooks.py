"""How clubs hear of games and accounts, and what they add to a table."""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.forms import model_to_dict

from accounts import signals
from accounts.identity import players_of
from accounts.models import Owner
from games.clubs import facts, membership, playing, presenter, scores
from games.clubs.kind import ClubTable
from games.live import pages, panels, scheduler
from games.models import Club, Member
from games.tables import events
from games.tables.snapshot import Snapshot


@receiver(events.game_ended)
def count_game(table: Snapshot, **kwargs: object) -> None:
    """A tournament counts its own, once their round has been scored."""
    club = ClubTable.is_at(table) and Club.objects.filter(tables=table.id).first()
    if club and table.deal:
        facts.scores_changed(club, scores.count(club, [table.deal.id]))


@receiver(events.changed)
def tell_members(table: Snapshot, moved: bool, **kwargs: object) -> None:
    if ClubTable.is_at(table) and not moved:
        facts.gathering.changed(table.group_key)


@receiver(signals.data_requested)
def memberships(user: Owner, **kwargs: object) -> dict[str, Any]:
    members = Member.objects.filter(player__in=players_of(user)).select_related("club")
    game = {"match": F("result__game__match"), "number": F("result__game__number")}
    return {
        "clubs": [
            model_to_dict(member, ["name", "status", "is_owner", "joined_at"])
            | {"club": member.club.name, "games": list(member.results.values("season", **game))}
            for member in members.order_by("pk")
        ]
    }


@signals.on_deletion
def pass_clubs_on(instance: Owner, **kwargs: object) -> None:
    for player in players_of(instance):
        membership.forget(player)


def way_to_the_club(table: Snapshot, identity: str | None) -> object:
    has_one = ClubTable.is_at(table)
    is_offered = not table.in_match and len(table.people) > 1 and playing.may_become_a_club(table)
    context = {"has_one": has_one, "is_invited": playing.is_invited(table, identity)}
    return table.seat_of(identity) and (has_one or is_offered) and context


signals.guest_claimed.connect(membership.follow_guest)
pages.kinds["club"] = pages.Page(presenter.draw)
panels.add("clubs", "way_back", way_to_the_club)
scheduler.add("close clubs' old rooms", timedelta(minutes=10), playing.close_old_rooms)
