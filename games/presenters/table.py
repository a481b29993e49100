"""A whole table for one viewer. Templates get what is made here, from that viewer's `View`."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeString

from accounts.identity import is_guest
from games import duties, lesson, rule_words, words
from games.models import Table
from games.presenters import result
from games.presenters.fragments import fragment, in_one_language, language, render, stencil
from games.presenters.fragments import gettext as _
from games.presenters.hand import hand_html
from games.presenters.layout import layout_html
from games.presenters.log import log_html
from games.presenters.news import news_html
from games.presenters.people import people_at
from games.presenters.seats import Person, pass_dots, seats_html
from games.snapshot import Deal, Sitter, Snapshot
from rules_engine import Rules, View, scoring
from rules_engine.ai import is_warming_up

# What the live table's templates only print. The rest of the context is one of a few shapes.
_GAPS = (
    *("url", "version", "revision", "deal", "seconds", "seconds_left", "prompt", "dots"),
    *("seats", "layout", "hand", "log", "scoreboard", "rules_in_force", "seal", "awaited"),
    *("headline", "places", "replay_url", "ends", "news"),
)


@in_one_language()
def render_table(
    table: Snapshot,
    identity: str | None,
    *,
    oob: bool = True,
    since: Snapshot | None = None,
    log_from: int = 0,
) -> SafeString:
    """Everything on the table, but for what the page is known to have.

    That is the log before `log_from`, or the log and rules that it was sent with `since`.
    """
    if since and since.deal and table.deal and since.deal.id == table.deal.id:
        log_from = len(since.deal.made_by) + 1
    # A whole table may be asked for much later, when its clock and reactions have moved on.
    draw = _update if log_from else _update.__wrapped__
    return draw(language(), table, identity, oob, log_from)


@lru_cache(maxsize=128)  # long enough for a move's reply and its socket to share one
def _update(
    language: str, table: Snapshot, identity: str | None, oob: bool, log_from: int
) -> SafeString:
    me = table.seat_of(identity)
    context: dict[str, Any] = {
        "oob": oob,
        "url": _address("table", table.key),
        "version": table.version,
        "revision": table.revision,
        "in_match": table.in_match,
        "rules_name": _rules_name(language, table.rules),
        "rules_in_force": "" if log_from else _rules(language, table.rules),
        "length": table.length,
        "with_friends": table.with_friends,
        "is_practice": table.is_practice,
        "is_lesson": table.is_lesson,
        "seated": me is not None,
        "hosting": me is not None and me.is_host,
        "pace": table.pace,
        "news": news_html(table, identity),
        "whole_log": not log_from,
        # Someone whose log-in has ended comes back as a watcher.
        "may_log_in": me is None and _has_seat_to_claim(table, identity),
    }
    if table.deal is None:
        return render("table/waiting.html", context | _waiting_room(table, identity))
    context |= _game(table, table.deal, me, log_from)
    return stencil("table/table.html", {name: context.pop(name, "") for name in _GAPS}, **context)


def viewer_tag(identity: str | None) -> str:
    """Lets a page notice that the browser's identity has changed, without telling it."""
    return salted_hmac("viewer", identity or "").hexdigest()[:12]


def script_words() -> dict[str, str]:
    """What the table's script says."""
    return {
        "play": _("Play"),
        "playCard": _("Play {card}"),
        "playJoker": _("Play joker"),
        "tapAgain": _("Tap {card} again to play it."),
        "chooseSpot": _("Choose a lit spot for the joker."),
        "chooseBridge": _("Choose the card to play with the joker on {card}."),
        "chooseCard": _("Choose a bright card first."),
        "notYet": _("{card} can’t go down yet."),
        "noJoker": _("The joker has no move just now."),
        "notYourTurn": _("It is not your turn."),
        "yourTurn": _("Your turn"),
        "notSent": _("That didn’t reach the table. Check your connection and try again."),
    }


def _address(page: str, key: str) -> str:
    """Reversing is slow, and a cache by key would fill with finished tables."""
    return _address_pattern(page).replace("KEY", key)


@cache
def _address_pattern(page: str) -> str:
    return reverse(page, args=["KEY"])


@lru_cache(maxsize=256)
def _rules_name(language: str, rules: Rules) -> str:
    return str(rule_words.rules_name(rules))


@lru_cache(maxsize=256)
def _rules(language: str, rules: Rules) -> SafeString:
    return render("table/rules.html", {"lines": rule_words.in_force(rules)})


def _seal(digest: str) -> SafeString:
    gaps = {"digest": digest, "short": digest[:8]}
    return stencil("parts/seal.html", gaps) if digest else SafeString()


def _has_seat_to_claim(table: Snapshot, identity: str | None) -> bool:
    return is_guest(identity) and any(seat.is_account and not seat.is_here for seat in table.seats)


def _waiting_room(table: Snapshot, identity: str | None) -> dict[str, Any]:
    return {
        "key": table.key,
        "people": people_at(table, table.seat_of(identity)),
        "bars": table.bars,
        "barred": table.bars_out(identity),
        "free": table.size - len(table.seats),
        "timer": table.timer,
        "listed": table.listed,
        "rated": table.rated,
        "levels": words.LEVEL_NAMES.items(),
        "closed": table.status == Table.Status.ABANDONED,
    }


def _game(table: Snapshot, deal: Deal, me: Sitter | None, log_from: int) -> dict[str, Any]:
    view = deal.game.view(me.position if me else None)
    people, live = people_at(table, me), table.is_playing
    context: dict[str, Any] = {
        "status": ("your-turn" if view.my_turn else "their-turn") if live else "over",
        "deal": deal.id,
        "number": deal.number,
        "players": view.players,
        "seats": seats_html(view, people, live=live),
        "layout": layout_html(view, interactive=live),
        "log": log_html(view, people, deal.made_by, log_from),
        "pool": scoring.pool(view.seats) if view.rules.for_chips else None,
        "scoreboard": _scoreboard(deal, people, view.rules) if table.length > 1 else "",
        "seal": _seal(deal.seal),
        "is_daily_attempt": table.is_daily_attempt,
        **_clock(table),
    }
    if rated := next((seat for seat in deal.rated if seat.position == view.seat), None):
        context |= {"rated": rated, "at_stake": live and not view.seats[rated.position].place}
    if live:
        return context | _turn(table, view, people)
    if view.is_over:
        outcome = result.result(view, people, deal.match_places, table.length, deal.match_points)
        context |= result.result_context(outcome, table.length)
        context["replay_url"] = _address("replay", deal.replay_key)
    awaited = [words.isolated(p.name) for p in people if p.connected and not p.ready]
    return context | {
        "day": table.day and table.day.isoformat(),
        "between_games": table.status == Table.Status.BETWEEN_GAMES,
        "awaited": words.listed(awaited) if me and me.ready else "",
    }


def _scoreboard(deal: Deal, people: list[Person], rules: Rules) -> SafeString:
    standings = result.standings(people, deal.match_places, deal.match_points)
    rows = tuple((row["person"].called, row["points"]) for row in standings)
    return fragment("table/scoreboard.html", rows=rows, chips=rules.for_chips)


def _turn(table: Snapshot, view: View, people: list[Person]) -> dict[str, Any]:
    mine = None if view.seat is None else view.seats[view.seat]
    return {
        "lesson": lesson.step(table),
        "hand": hand_html(view),
        "prompt": _prompt(table, view, people),
        "why_no_pass": words.why_no_pass(view) if view.my_turn else _("It is not your turn."),
        "pass_eliminates": view.my_turn and view.pass_eliminates,
        "must_pass": view.my_turn and not view.plays,
        "dots": pass_dots(mine, view) if mine else "",
        "offers_hints": table.offers_hints,
        "can_skip": mine is not None and table.only_cpus_left,
    }


def _clock(table: Snapshot) -> dict[str, str]:
    if (due := duties.deadline(table)) is None:
        return {}
    left = max(0, (due - timezone.now()).total_seconds())
    return {
        "seconds_left": f"{left:.1f}",
        "seconds": f"{left:.0f}",
        "ends": f"{due.timestamp():.1f}",
    }


def _prompt(table: Snapshot, view: View, people: list[Person]) -> str:
    if table.is_paused and view.seat is None:
        return _("The game is paused until a player comes back.")
    if view.my_turn:
        if not view.plays:
            if view.pass_eliminates:
                return _("You have nothing to play, and this pass will eliminate you.")
            return _("You have nothing to play, so press Pass.")
        return words.why_no_pass(view) or _("Tap a bright card.")
    mine = None if view.seat is None else view.seats[view.seat]
    if mine and mine.place:
        place = {"place": words.ordinal(mine.place)}
        if mine.eliminated:
            return _("You were eliminated, and come %(place)s.") % place
        return _("You are out, in %(place)s place!") % place
    name = {"name": words.isolated(people[view.turn].name)}
    if people[view.turn].connected is False:
        return _("%(name)s is away. The computer steps in when the clock runs out.") % name
    if people[view.turn].level == "hard" and is_warming_up():
        return str(words.WARMING_UP)
    return _("Waiting for %(name)s…") % name
