"""How clubs hear of games and accounts, and what they add to a table."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import signals
from accounts.identity import players_of
from accounts.models import Owner
from games.clubs import facts, membership, playing, presenter, scores
from games.clubs.group import ClubGroup
from games.live import admission, pages, panels, scheduler
from games.memberships import groups
from games.models import Club, Member
from games.tables import events
from games.tables.snapshot import Snapshot


@receiver(events.game_ended)
def count_game(table: Snapshot, **kwargs: object) -> None:
    if table.deal and table.with_friends and (club := Club.objects.filter(tables=table.id).first()):
        facts.scores_changed(club, scores.count(club, [table.deal.id]))


@receiver(events.changed)
def tell_members(table: Snapshot, moved: bool, **kwargs: object) -> None:
    if table.policy.origin == facts.ORIGIN and not moved:
        facts.gathering.changed(table.policy.of)


@receiver(signals.data_requested)
def memberships(user: Owner, **kwargs: object) -> dict[str, Any]:
    places = (
        Member.objects.filter(player__in=players_of(user)).select_related("club").order_by("pk")
    )
    return {
        "clubs": [
            {
                "club": place.club.name,
                **{
                    name: getattr(place, name)
                    for name in ("name", "status", "is_owner", "joined_at")
                },
                "games": [
                    {"season": season, "match": match, "number": number}
                    for season, match, number in place.results.values_list(
                        "season", "result__game__match", "result__game__number"
                    )
                ],
            }
            for place in places
        ]
    }


@signals.on_deletion
def pass_clubs_on(instance: Owner, **kwargs: object) -> None:
    for player in players_of(instance):
        membership.forget(player)


def not_the_removed(table: Snapshot, identity: str | None) -> str:
    is_removed = membership.is_removed(table.policy.of, identity)
    return _("The owner has removed you from this club.") if is_removed else ""


def way_to_the_club(table: Snapshot, identity: str | None) -> object:
    has_one = table.policy.origin == facts.ORIGIN
    is_offered = not table.in_match and playing.may_become_a_club(table)
    context = {"has_one": has_one, "is_invited": playing.is_invited(table, identity)}
    return table.seat_of(identity) and (has_one or is_offered) and context


signals.guest_claimed.connect(membership.follow_guest)
groups.kinds[facts.ORIGIN] = ClubGroup
admission.rules[facts.ORIGIN] = not_the_removed
pages.kinds["club"] = pages.Page(presenter.draw, attend=ClubGroup.attend)
panels.add("clubs", "way_back", way_to_the_club)
scheduler.add("close clubs' old rooms", timedelta(minutes=10), playing.close_old_rooms)
