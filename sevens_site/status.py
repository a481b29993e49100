"""A glance at the running site, for staff."""

from datetime import timedelta

from django.contrib import admin
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live import broadcast, viewers
from games.models import Move, Review, Seat, Table
from sevens_site.backups import copies

MOST_MOVES = 50_000  # more than a minute's; moves have no index by time


def status(request: HttpRequest) -> HttpResponse:
    minute_ago = timezone.now() - timedelta(minutes=1)
    latest = Move.objects.order_by("-pk").values("pk")[:MOST_MOVES]
    moves = Move.objects.filter(pk__in=latest, made_at__gt=minute_ago).exclude(by=Move.By.GIVEN)
    present = Seat.objects.filter(present_until__isnull=False)
    waiting = Table.objects.filter(pk__in=present.values("table"), status=Table.Status.WAITING)
    backed_up = copies.last_back_up()
    figures = {
        _("Tables with a move in the last minute"): moves.values("game").distinct().count(),
        _("Waiting rooms with someone in them"): waiting.count(),
        _("Sockets open in this process"): broadcast.listeners() + viewers.count(),
        _("Moves in the last minute"): moves.count(),
        _("Reviews queued"): Review.objects.filter(judged__lt=F("turns")).count(),
        _("Last good back-up"): f"{backed_up:%Y-%m-%d %H:%M} UTC" if backed_up else _("None yet"),
    }
    context = admin.site.each_context(request) | {"title": _("Site status"), "figures": figures}
    return render(request, "admin/status.html", context)
