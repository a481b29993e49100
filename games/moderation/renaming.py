"""A name that staff give someone replaces all of theirs, and holds until staff lift it."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.http import Http404

from accounts.models import Player, User
from accounts.searching import pattern
from accounts.signals import guest_claimed
from games.memberships import groups, joining, moving
from games.models import Announcement, Entrant, Game, Member, Score, Seat, Table, Upload
from games.tables import many
from games.words import aliases, label_for, look_alike, unnumbered
from rules_engine.rules import MAX_PLAYERS

NAMES_IN_UPLOAD = [f"record__players__{seat}" for seat in range(MAX_PLAYERS)]
_TYPED = ~Q(name="") & ~Q(name__startswith=aliases.MARK)


def names_of(player: Player) -> set[str]:
    """Every name of theirs that is still shown somewhere."""
    found = {player.name, player.user.name if player.user else ""}
    lasting = [model.objects.filter(player=player) for model in (Member, Entrant)]
    for rows in *lasting, *(rows for rows, _table in _at_tables(player)):
        found.update(rows.values_list("name", flat=True).distinct())
    return found - {""}


def names_uploaded_by(player: Player) -> set[str]:
    lists = player.uploads.values_list("record__players", flat=True)
    return {name for names in lists for name in names or () if name}


def hold(player: Player, name: str, also: Collection[str] = ()) -> bool:
    """`also` are other names to replace in their uploads. False if the player has just gone."""
    old = {*names_of(player), *also} - {name}
    if not Player.objects.filter(pk=player.pk).update(name=name, name_is_held=True):
        return False
    User.objects.filter(player=player).update(display_name=name)
    # After the caller's transaction, which would keep its locks all the while.
    transaction.on_commit(partial(_replace, player, name, old))
    return True


def lift(player: Player) -> None:
    """And from the people whom they added to their device meanwhile."""
    theirs = Q(pk=player.pk) | Q(keeper=player, name=player.name)
    Player.objects.filter(theirs).update(name_is_held=False)


@receiver(guest_claimed)
def follow(guest: Player, account: Player, **kwargs: object) -> None:
    """These two are one person, so a hold on either is on the account."""
    held = Player.objects.filter(name_is_held=True).in_bulk([guest.pk, account.pk])
    if source := held.get(account.pk) or held.get(guest.pk):
        hold(account, source.name)


@receiver(groups.moved)
def follow_move(player: Player, newcomer: Player, **kwargs: object) -> None:
    for each in player.companions.filter(name_is_held=True):
        if twin := moving.companion_called(newcomer, each.name):
            follow(each, twin)
    follow(player, newcomer)


def _replace(player: Player, name: str, old: set[str]) -> None:
    _in_uploads(player, name, old)
    ids = {pk for rows, table in _at_tables(player) for pk in rows.values_list(table, flat=True)}
    for batch in many.batches(sorted(ids)):
        with many.editing(batch):
            for label, tables in _labels(player, name, batch).items():
                for rows, table in _at_tables(player):
                    rows.filter((f"{table}__in", tables)).update(name=label)
    for kind in groups.LASTING.values():
        for key in kind.keys_of(player):
            # They may have logged in meanwhile, and then `follow` does the rest.
            with suppress(Http404), kind.editing(key) as group:
                if (member := group.member_of(player.identity)) and member.player.name == name:
                    joining.rename(group, member, name, by_leader=member.name_is_set)


def _at_tables(player: Player) -> list[tuple[QuerySet[Seat | Announcement | Score], str]]:
    """The rows that bear their name, each with its way to the table. Aliases stay."""
    return [
        (Seat.objects.filter(_TYPED, Q(player=player) | Q(named_after=player)), "table"),
        (Announcement.objects.filter(_TYPED, player=player), "table"),
        (Score.objects.filter(_TYPED, player=player), "match__table"),
    ]


def _labels(player: Player, name: str, table_ids: list[int]) -> dict[str, list[int]]:
    """The tables, by the label that nobody else has there or in the table's club."""
    taken, found = defaultdict(list), defaultdict(list)
    for rows, table in [
        (Seat.objects.exclude(named_after=player), "table"),
        (Score.objects.all(), "match__table"),
        (Member.objects.filter(name__regex=pattern(name)), "club__tables"),
    ]:
        others = rows.filter(_TYPED, (f"{table}__in", table_ids)).exclude(player=player)
        for pk, other in others.values_list(table, "name").distinct():
            taken[pk].append(other)
    for pk in table_ids:
        found[label_for(name, taken[pk])].append(pk)
    return found


def _in_uploads(player: Player, name: str, old: set[str]) -> None:
    """Their own, and anyone's copy of a game that they played. Elsewhere it is a namesake."""
    played = Game.objects.filter(results__player=player).values_list("hands", flat=True)
    dealt, suspects = set(map(str, played)), Q(player=player)
    if old:
        either = "|".join(pattern(unnumbered(each)) for each in old)
        suspects |= Q(*((f"{each}__regex", either) for each in NAMES_IN_UPLOAD), _connector=Q.OR)
    for upload in Upload.objects.filter(suspects, record__has_key="players"):
        if upload.player_id != player.pk and str(upload.record["hands"]) not in dealt:
            continue
        before = upload.record["players"]
        after = [name if any(look_alike(each, was) for was in old) else each for each in before]
        if after != before:
            Upload.objects.filter(pk=upload.pk).update(record=upload.record | {"players": after})
            tried = Table.objects.filter(start__replay=upload.replay_key)
            seats = Seat.objects.filter(_TYPED, table__in=tried, player=None).exclude(level="")
            for seat in (n for n, each in enumerate(before) if each != after[n]):
                many.edit(seats.filter(position=seat), name=name)
