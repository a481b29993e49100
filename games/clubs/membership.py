"""Founding, joining and leaving a club, and what its owner can do."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.clubs import facts, scores
from games.clubs.group import ClubGroup
from games.friends.waiting_room import Friends
from games.memberships import joining, moving
from games.models import Club, ClubResult, Member, Seat
from games.models.keys import new_key
from games.models.membership import IN, LEFT, REMOVED
from games.tables.opening import one_at_a_time
from games.tables.refusals import NotAllowed, NotPossible

CLAIM_FOR = timedelta(days=7)
DOUBLE_TAP = timedelta(seconds=10)

merging = Signal()  # when someone with two memberships logs in; with the `spare` and the one `kept`


def memberships(identity: str | None) -> QuerySet[Member]:
    return Member.objects.filter(player__identity=identity or "", status=IN).select_related("club")


def member_of(key: str, identity: str | None) -> Member:
    if member := memberships(identity).filter(club__key=key).first():
        return member
    if not Club.objects.filter(key=key).exists():
        raise Http404
    if ClubGroup.status_of(key, identity) == REMOVED:
        raise NotAllowed(ClubGroup.you_are_removed)
    raise NotAllowed(_("This club is only for its members. Ask one of them for its link."))


@contextmanager
def as_member(key: str, identity: str | None) -> Iterator[Member]:
    """A transaction in which nobody else changes the club."""
    with ClubGroup.editing(key):
        yield member_of(key, identity)


def owner_of(key: str, identity: str | None) -> Member:
    if not (member := member_of(key, identity)).is_owner:
        raise NotAllowed(ClubGroup.leader_only)
    return member


@contextmanager
def as_owner(key: str, identity: str | None) -> Iterator[Member]:
    with ClubGroup.editing(key):
        yield owner_of(key, identity)


@transaction.atomic
def found(player: Player, own_name: str, name: str, **usual_table: Any) -> Club:
    one_at_a_time(player)
    mine = memberships(player.identity).filter(is_owner=True, club__name=name)
    if twin := mine.filter(joined_at__gt=timezone.now() - DOUBLE_TAP).first():
        return twin.club
    club = Club.objects.create(name=name, **usual_table)
    joining.join(ClubGroup(club), player, own_name, is_owner=True)
    return club


def leave(member: Member) -> None:
    if member.is_owner:
        raise NotPossible(_("Hand the club over to another member first, or delete it."))
    joining.leave(ClubGroup(member.club), member)


def replace_link(club: Club) -> None:
    club.replaced_links.create(key=club.invite_key)
    Club.objects.filter(pk=club.pk).update(invite_key=new_key())


def delete(club: Club) -> None:
    """Its tables go on as ordinary ones. Their new revisions make every process read them again."""
    group = ClubGroup(club)
    group.holder_changed(*Player.objects.filter(memberships__club=club))
    Seat.objects.filter(table__in=group.tables, invited=True).update(invited=False)
    group.tables.update(revision=F("revision") + 1)
    group.tables.filter(kind=facts.CLUB).update(kind=Friends.name)
    club.delete()


def on_the_device(member: Member) -> list[Member]:
    """This member, and those who play on their device."""
    assert member.player
    return [member, *ClubGroup(member.club).companions_of(member.player)]


def possible_owners(club: Club) -> QuerySet[Member]:
    return club.members.filter(status=IN, player__isnull=False, player__keeper=None)


def hand_over(heir: Member) -> None:
    if not heir.is_in:
        raise NotPossible(_("That person is no longer a member."))
    if heir.player and heir.player.keeper_id:
        raise NotPossible(_("They play on someone else’s device, so they can’t own the club."))
    if heir.is_owner:
        return
    Member.objects.filter(club=heir.club_id, is_owner=True).update(is_owner=False)
    # No earlier link may open the new owner's membership.
    Member.objects.filter(pk=heir.pk).update(is_owner=True, claim_key="", asked_by=None)
    Club.objects.filter(pk=heir.club_id).update(recovery_key=new_key())


def offer_move(member: Member) -> None:
    if member.player and member.player.user_id:
        raise NotPossible(_("They have an account, and only need to log in."))
    member.claim_key, member.claim_until = new_key(), timezone.now() + CLAIM_FOR
    member.save(update_fields=["claim_key", "claim_until"])


def offered(claim_key: str) -> Member:
    rows = Member.objects.filter(claim_key=claim_key, claim_until__gt=timezone.now(), status=IN)
    if member := rows.select_related("club").first():
        return member
    raise NotAllowed(
        _("This link has been used, or has run out. Ask the club’s owner for another.")
    )


def claim(claim_key: str, player: Player) -> Club:
    with ClubGroup.editing(offered(claim_key).club.key) as group:
        member = offered(claim_key)
        if group.is_leader(player.identity):
            raise NotAllowed(_("This link is for their new phone, not for yours."))
        if member.player != player:
            moving.move(group, member, player)
        # The used key stays, so that its link goes on leading this person to the club.
        Member.objects.filter(pk=member.pk).update(claim_until=None)
    return group.row


def recoverable(key: str, recovery_key: str) -> Member:
    """An account needs no link, and none opens its membership."""
    owners = Member.objects.filter(club__key=key, is_owner=True, player__user=None)
    if owner := owners.filter(club__recovery_key=recovery_key).select_related("club").first():
        return owner
    raise NotAllowed(_("This link has been used, or the club’s owner now logs in or has changed."))


def recover(key: str, recovery_key: str, player: Player) -> None:
    with ClubGroup.editing(key) as group:
        owner = recoverable(key, recovery_key)
        if owner.player != player:
            moving.move(group, owner, player)
            # This browser may be borrowed, and its history keeps the link.
            Club.objects.filter(key=key).update(recovery_key=new_key())


def follow_guest(guest: Player, account: Player, **kwargs: object) -> None:
    for key in list(guest.memberships.values_list("club__key", flat=True)):
        with suppress(Http404), ClubGroup.editing(key) as group:
            if spare := moving.follow_guest(group, guest, account):
                _merge(
                    group.row, Member.objects.get(pk=spare.pk), group.member_of(account.identity)
                )
            group.members.filter(player=account).update(claim_until=None)


def forget(player: Player) -> None:
    """Their clubs pass to the member of longest standing, and go if there is none."""
    for member in list(player.memberships.select_related("club")):
        with ClubGroup.editing(member.club.key) as group:
            group.members.filter(pk=member.pk).update(
                player=None, name="", status=LEFT, is_owner=False, claim_key=""
            )
            remaining = possible_owners(group.row).order_by("-is_owner", "joined_at", "pk")
            if heir := remaining.first():
                hand_over(heir)
            else:
                delete(group.row)


def _merge(club: Club, spare: Member, kept: Member) -> None:
    """A game that both memberships played in stays with each, so that nobody's score changes."""
    played = ClubResult.objects.filter(member=kept).values("result__game")
    alone = spare.results.exclude(result__game__in=played)
    with scores.recounting(club, list(alone.values_list("result__game", flat=True))):
        alone.update(member=kept)
    merging.send(Member, spare=spare, kept=kept)
    if not spare.results.exists():
        spare.delete()
    facts.scores_changed(club, club.members.values_list("pk", flat=True))
