"""Founding, joining and leaving a club, and what its owner can do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.clubs import facts, scores
from games.models import Club, ClubResult, Member
from games.models.keys import new_key
from games.tables.opening import one_at_a_time
from games.tables.refusals import NotAllowed, NotPossible

MOST_CLUBS, MOST_MEMBERS = 20, 200
CLAIM_FOR = timedelta(days=7)
DOUBLE_TAP = timedelta(seconds=10)

IN, LEFT, REMOVED = Member.Status


def memberships(identity: str | None) -> QuerySet[Member]:
    return Member.objects.filter(player__identity=identity or "", status=IN).select_related("club")


def member_of(key: str, identity: str | None) -> Member:
    if member := memberships(identity).filter(club__key=key).first():
        return member
    if not Club.objects.filter(key=key).exists():
        raise Http404
    raise NotAllowed(_("This club is only for its members. Ask one of them for its link."))


@contextmanager
def as_member(key: str, identity: str | None) -> Iterator[Member]:
    """A transaction in which nobody else changes the club."""
    with _editing(key=key):
        yield member_of(key, identity)


@contextmanager
def as_owner(key: str, identity: str | None) -> Iterator[Member]:
    with as_member(key, identity) as member:
        if not member.is_owner:
            raise NotAllowed(_("Only the club’s owner can do that."))
        yield member


@contextmanager
def _editing(**lookup: Any) -> Iterator[Club]:
    with transaction.atomic():
        if (club := Club.objects.select_for_update(no_key=True).filter(**lookup).first()) is None:
            raise Http404
        club_id, before = club.pk, _identities(club.pk)
        yield club
        facts.roll.changed(club.key)
        facts.gathering.changed(club_id)
        for identity in before ^ _identities(club_id):
            facts.clubs_of.changed(identity)


def _identities(club_id: int) -> set[str]:
    rows = Member.objects.filter(club=club_id, status=IN)
    return set(rows.values_list("player__identity", flat=True))


@transaction.atomic
def found(player: Player, own_name: str, name: str, **usual_table: Any) -> Club:
    one_at_a_time(player)
    mine = memberships(player.identity).filter(is_owner=True, club__name=name)
    if twin := mine.filter(joined_at__gt=timezone.now() - DOUBLE_TAP).first():
        return twin.club
    club = Club.objects.create(name=name, **usual_table)
    add(club, player, own_name, is_owner=True)
    return club


def join(invite_key: str, player: Player, name: str) -> Club:
    with _editing(invite_key=invite_key) as club:
        add(club, player, name)
    return club


def add(club: Club, player: Player, name: str, *, is_owner: bool = False) -> None:
    known = club.members.filter(player=player).first()
    if known and known.status == IN:
        return
    if known and known.status == REMOVED:
        raise NotAllowed(_("The owner has removed you from this club."))
    _check_room(club, player)
    fields = {"name": name, "status": IN, "is_owner": is_owner}
    club.members.update_or_create(player=player, defaults=fields)
    facts.clubs_of.changed(player.identity)


def leave(member: Member) -> None:
    if member.is_owner:
        raise NotPossible(_("Hand the club over to another member first, or delete it."))
    _put_out(member, LEFT)


def has_left(key: str, identity: str | None) -> bool:
    rows = Member.objects.filter(club__key=key, player__identity=identity or "")
    return rows.filter(status=LEFT).exists()


def delete(club: Club) -> None:
    """Its tables go on as ordinary ones. Their new revisions make every process read them again."""
    club.tables.update(club=None, revision=F("revision") + 1)
    club.delete()


def other(owner: Member, member_id: str, status: str = IN) -> Member:
    for member in owner.club.members.filter(status=status).exclude(pk=owner.pk):
        if str(member.pk) == member_id and member.player_id:
            return member
    raise NotPossible(_("That person is no longer a member."))


def remove(member: Member) -> None:
    _put_out(member, REMOVED)


def let_back(member: Member) -> None:
    """They can then join by the link again."""
    _put_out(member, LEFT)


def hand_over(owner: Member, heir: Member) -> None:
    Member.objects.filter(pk=owner.pk).update(is_owner=False)
    # A link made for a member must not come to open the owner's place.
    Member.objects.filter(pk=heir.pk).update(is_owner=True, claim_key="")


def offer_place(member: Member) -> None:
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
    with _editing(pk=offered(claim_key).club_id) as club:
        place, mine = offered(claim_key), club.members.filter(player=player).first()
        if mine and mine.is_owner:
            raise NotAllowed(_("This link is for their new phone, not for yours."))
        if mine is None or mine.status != IN:
            _check_room(club, player, is_new=False)
        _give(place, player, absorbing=mine)
    return club


def follow_guest(guest: Player, account: Player, **kwargs: object) -> None:
    for club_id in list(guest.memberships.values_list("club", flat=True)):
        with _editing(pk=club_id) as club:
            if place := club.members.filter(player=guest).first():
                theirs = club.members.filter(player=account).first()
                if theirs and (theirs.is_owner or (theirs.status == IN and not place.is_owner)):
                    place, theirs = theirs, place
                _give(place, account, absorbing=theirs)


def forget(player: Player) -> None:
    """Their clubs pass to the member of longest standing, and go if there is none."""
    for place in list(player.memberships.all()):
        with _editing(pk=place.club_id) as club:
            club.members.filter(pk=place.pk).update(
                player=None, name="", status=LEFT, is_owner=False, claim_key=""
            )
            remaining = club.members.filter(status=IN).order_by("-is_owner", "joined_at", "pk")
            if heir := remaining.first():
                hand_over(place, heir)
            else:
                delete(club)


def _give(place: Member, player: Player, absorbing: Member | None) -> None:
    """One person has one place. In a game where both places played, this one's result stands."""
    if absorbing and absorbing != place:
        played = ClubResult.objects.filter(member=place).values("result__game")
        games = list(absorbing.results.values_list("result__game", flat=True))
        with scores.recounting(place.club, games):
            absorbing.results.exclude(result__game__in=played).update(member=place)
            absorbing.delete()
        facts.scores_changed(place.club, place.club.members.values_list("pk", flat=True))
    # The used key stays, so that its link goes on leading this person to the club.
    Member.objects.filter(pk=place.pk).update(player=player, claim_until=None)


def _put_out(member: Member, status: str) -> None:
    Member.objects.filter(pk=member.pk).update(status=status, claim_key="")


def _check_room(club: Club, player: Player, *, is_new: bool = True) -> None:
    if memberships(player.identity).count() >= MOST_CLUBS:
        text = _("You can be in up to %(most)s clubs. Leave one first.")
        raise NotPossible(text % {"most": MOST_CLUBS})
    if is_new and club.members.filter(status=IN).count() >= MOST_MEMBERS:
        raise NotPossible(_("A club can have up to %(most)s members.") % {"most": MOST_MEMBERS})
