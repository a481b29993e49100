"""How clubs hear of games and accounts, and what they add to a table."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import Player, User
from games.clubs import facts, membership, playing, presenter, scores
from games.live import pages, panels
from games.live.gates import gates
from games.models import Club, Member
from games.tables import events
from games.tables.snapshot import Snapshot


@receiver(events.game_ended)
def count_game(table: Snapshot, **kwargs: object) -> None:
    if table.deal and table.club_id and (club := Club.objects.filter(pk=table.club_id).first()):
        facts.scores_changed(club, scores.count(club, [table.deal.id]))


@receiver(events.changed)
def tell_members(table: Snapshot, moved: bool, **kwargs: object) -> None:
    if table.club_id and not moved and not table.tournament_id:
        facts.gathering.changed(table.club_id)


@receiver(signals.data_requested)
def memberships(user: User, **kwargs: object) -> dict[str, Any]:
    places = Member.objects.filter(player__user=user).select_related("club").order_by("pk")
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
def pass_clubs_on(instance: User, **kwargs: object) -> None:
    if player := Player.objects.filter(user=instance).first():
        membership.forget(player)


def not_the_removed(table: Snapshot, identity: str | None) -> str:
    removed = Member.objects.filter(status=Member.Status.REMOVED, player__identity=identity or "")
    is_barred = table.club_id and removed.filter(club=table.club_id).exists()
    return _("The owner has removed you from this club.") if is_barred else ""


def way_to_the_club(table: Snapshot, identity: str | None) -> object:
    has_one = table.club_id and not table.tournament_id
    is_offered = not table.in_match and playing.may_become_a_club(table)
    return table.seat_of(identity) and (has_one or is_offered) and {"has_one": has_one}


signals.guest_claimed.connect(membership.follow_guest)
gates.append(not_the_removed)
pages.kinds["club"] = pages.Page(presenter.draw)
panels.add("clubs", "way_back", way_to_the_club)
