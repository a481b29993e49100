"""What a tournament adds to its tables and replays, and how it hears of accounts."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import signals
from accounts.identity import identity_for
from accounts.models import Owner, Player
from games.clubs import membership
from games.clubs.group import ClubGroup
from games.live import admission, pages, panels, scheduler
from games.memberships import groups
from games.models import Entrant, Game, Tournament
from games.replays import finding
from games.tables import events
from games.tables.policy import Policy
from games.tables.refusals import NotAllowed
from games.tables.snapshot import Snapshot
from games.tournaments import entering, presenter, rounds
from games.tournaments.facts import ORIGIN
from games.tournaments.group import TournamentGroup


def not_while_playing(table: Snapshot, identity: str | None) -> str:
    tournament = Tournament.objects.select_related("club").get(key=table.policy.of)
    group = TournamentGroup(tournament)
    if group.places.filter(status=Entrant.Status.REMOVED, player__identity=identity or "").exists():
        return group.removed_words()
    if table.seat_of(identity):
        return ""
    if tournament.club and membership.is_removed(tournament.club.key, identity):
        return ClubGroup(tournament.club).removed_words()
    if presenter.is_in_this_round(tournament, table.id) and not presenter.may_watch(
        tournament, identity
    ):
        return _(
            "Every table has the same deal, so you can watch only after your own game has ended."
        )
    return ""


def until_the_round_ends(game: Game, policy: Policy) -> finding.Secret | None:
    if not presenter.is_in_this_round(Tournament.objects.get(key=policy.of), game.match.table_id):
        return None
    return finding.Secret(
        _("Other tables are still playing this deal. It opens when the round has ended.")
    )


def is_ours(table: Snapshot, viewer: object = None) -> bool:
    return table.policy.origin == ORIGIN


@receiver(events.next_game_asked)
def one_game(table: Snapshot, **kwargs: object) -> None:
    if is_ours(table):
        raise NotAllowed(_("The next round starts by itself."))


@receiver(signals.data_requested)
def entries(user: Owner, **kwargs: object) -> dict[str, Any]:
    rows = (
        Entrant.objects.filter(player__identity=identity_for(user))
        .select_related("tournament")
        .order_by("pk")
    )
    organised = Tournament.objects.filter(organiser__identity=identity_for(user)).order_by("pk")
    return {
        "tournaments": [
            {
                "tournament": entry.tournament.name,
                "name": entry.name,
                "status": entry.status,
                "rounds": list(
                    entry.sittings.filter(round__lte=entry.tournament.round)
                    .order_by("round")
                    .values("round", "score")
                ),
            }
            for entry in rows
        ],
        "tournaments_organised": list(organised.values("name", "rules", "status", "created_at")),
    }


@signals.on_deletion
def withdraw(instance: Owner, **kwargs: object) -> None:
    if player := Player.objects.filter(identity=identity_for(instance)).first():
        entering.forget(player)


signals.guest_claimed.connect(entering.follow_guest)
groups.kinds[ORIGIN] = TournamentGroup
groups.removed.connect(entering.follow_removal, sender=ClubGroup)
groups.let_back.connect(entering.follow_letting_back, sender=ClubGroup)
groups.moved.connect(entering.follow_move, sender=ClubGroup)
admission.rules[ORIGIN] = not_while_playing
finding.secrets[ORIGIN] = until_the_round_ends
scheduler.add_each("advance tournaments", timedelta(seconds=1), rounds.running, rounds.advance)
scheduler.add("end forgotten tournaments", timedelta(hours=1), rounds.end_forgotten)
pages.kinds["tournament"] = pages.Page(presenter.draw_page, is_urgent=True, attend=entering.attend)
pages.kinds["screen"] = pages.Page(presenter.draw_screen, is_urgent=True)
panels.add("tournaments", "head tag way_on", is_ours)
