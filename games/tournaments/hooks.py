"""What a tournament adds to its tables and replays, and how it hears of accounts."""

from datetime import timedelta
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import Player, User
from games.live import pages, panels, scheduler
from games.live.gates import gates
from games.models import Entrant, Game, Tournament
from games.replays import finding
from games.tables import events
from games.tables.refusals import NotAllowed
from games.tables.snapshot import Snapshot
from games.tournaments import entering, presenter, rounds


def not_while_playing(table: Snapshot, identity: str | None) -> str:
    tournament = table.tournament_id and Tournament.objects.get(pk=table.tournament_id)
    if not tournament or not presenter.is_in_this_round(tournament, table.id):
        return ""
    removed = tournament.entrants.filter(status=Entrant.Status.REMOVED)
    if removed.filter(player__identity=identity or "").exists():
        return _("The organiser has removed you from this tournament.")
    if presenter.may_watch(tournament, identity):
        return ""
    return _("Every table has the same deal, so you can watch only after your own game has ended.")


def until_the_round_ends(game: Game) -> str:
    table = game.match.table
    if table.tournament and presenter.is_in_this_round(table.tournament, table.pk):
        return _("Other tables are still playing this deal. It opens when the round has ended.")
    return ""


@receiver(events.next_game_asked)
def one_game(table: Snapshot, **kwargs: object) -> None:
    if table.tournament_id:
        raise NotAllowed(_("The next round starts by itself."))


@receiver(signals.data_requested)
def entries(user: User, **kwargs: object) -> dict[str, Any]:
    rows = Entrant.objects.filter(player__user=user).select_related("tournament").order_by("pk")
    organised = Tournament.objects.filter(organiser__user=user).order_by("pk")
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
def withdraw(instance: User, **kwargs: object) -> None:
    if player := Player.objects.filter(user=instance).first():
        entering.forget(player)


signals.guest_claimed.connect(entering.follow_guest)
gates.append(not_while_playing)
finding.embargoes.append(until_the_round_ends)
scheduler.add_each("advance tournaments", timedelta(seconds=0.5), rounds.running, rounds.advance)
scheduler.add("end forgotten tournaments", timedelta(hours=1), rounds.end_forgotten)
pages.kinds["tournament"] = pages.Page(presenter.draw_page, is_urgent=True, attend=entering.attend)
pages.kinds["screen"] = pages.Page(presenter.draw_screen, is_urgent=True)
panels.add("tournaments", "head tag way_on", lambda table, viewer: table.tournament_id)
