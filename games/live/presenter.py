"""A whole table for one viewer. Templates get what is made here, from that viewer's `View`."""

from dataclasses import replace
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.identity import is_guest
from games import words
from games.board import result
from games.board.fragments import cached, fragment, render
from games.board.hand import hand_html
from games.board.layout import layout_html, spot_words
from games.board.log import log_html
from games.board.needs import what_you_need
from games.board.piles import is_all_lost, pile_html
from games.board.rules import rules_html
from games.board.seats import Person, earlier_score, purse, score_now, seats_html, total_html
from games.board.story import story_html
from games.live import duties, panels
from games.live.facing import Facing, facing
from games.live.news import news_html
from games.live.people import people_at
from games.live.prompts import prompt_text
from games.models import Table
from games.tables.kinds import Kind
from games.tables.snapshot import Deal, Sitter, Snapshot
from games.words.scoring_words import scoring_words
from rules_engine import STOP, Move, MoveKind, View, scoring


def render_table(
    table: Snapshot,
    identity: str | None,
    *,
    oob: bool = True,
    since: Snapshot | None = None,
    log_from: int = 0,
    uncover: bool = False,
) -> SafeString:
    """Everything on the table, but for what the page is known to have.

    That is the log before `log_from`, or the log and rules that it was sent with `since`.
    """
    if since and since.deal and table.deal and since.deal.id == table.deal.id:
        log_from = len(since.deal.made_by) + 1
    if not table.is_playing and table.rules.stuck != "pass":
        log_from = 0  # its hidden cards are turned over
    # A whole table may be asked for much later, when its clock and reactions have moved on.
    return (_shared_update if log_from else _update)(table, identity, oob, log_from, uncover)


def _update(
    table: Snapshot, device: str | None, oob: bool, log_from: int, uncover: bool
) -> SafeString:
    side = facing(table, device, uncover)
    me, drawn = table.seat_of(side.identity), panels.draw(panels.BAR, table, side.identity)
    status = "waiting" if table.deal is None else "over"
    if table.to_move:
        status = "your-turn" if table.to_move is side.seat else "their-turn"
    context: dict[str, Any] = {
        "key": table.key,
        # As text, so that no language groups their digits.
        "version": SafeString(table.version),
        "revision": SafeString(table.revision),
        "attributes": fragment(
            "live/attributes.html",
            status=status,
            pace=table.pace,
            players=len(table.seats),
            seated=me is not None,
            hosting=me is not None and me.is_host,
            in_match=table.in_match,
            uncovered=side.is_uncovered,
            oob=oob,
            marks=drawn["marks"],
        ),
        "note": drawn.pop("note"),
        "rules_in_force": "" if log_from else rules_html(table.rules, _seal(table)),
    }
    if table.deal is None:
        return render("live/waiting.html", context | panels.draw(panels.ROOM, table, device))
    has_pool = table.is_playing and scoring.of(table.rules).pass_price
    context["bar"] = fragment(
        "live/bar.html",
        rules_name=table.rules_title,
        number=table.deal.number,
        length=table.length,
        pool=scoring.pool(table.deal.game.seats) if has_pool else None,
        **drawn,
    )
    context |= _game(table, table.deal, device, side, log_from)
    return render("live/table.html", context)


_shared_update = cached(128)(_update)  # by a move's reply and the mover's socket


def viewer_tag(identity: str | None) -> str:
    """Lets a page notice that the browser's identity has changed, without telling it."""
    return salted_hmac("viewer", identity or "").hexdigest()[:12]


def script_words() -> dict[str, str]:
    """What the table's script says."""
    return spot_words() | {
        "play": _("Play"),
        "playCard": _("Play {card}"),
        "playJoker": _("Play joker"),
        "tapAgain": _("Tap {card} again to play it."),
        "chooseSpot": _("Choose a lit spot for the joker."),
        "chooseBridge": _("Choose the card to play with the joker on {card}."),
        "chooseCard": _("Choose a raised card first."),
        "notYet": _("{card} can’t go down yet."),
        "noJoker": _("The joker has no move just now."),
        "passAgain": _("Press Pass again to pass."),
        "stopAgain": _("Press Stop again to stop."),
        "chooseFirst": _("Choose a card first."),
        "notYourTurn": _("It is not your turn."),
        "yourTurn": _("Your turn"),
        "notSent": _("That didn’t reach the table. Check your connection and try again."),
    }


def may_have_a_seat(table: Snapshot, identity: str | None) -> bool:
    """Someone whose log-in has ended comes back as a watcher."""
    away = any(seat.is_account and not seat.is_here for seat in table.seats)
    return away and is_guest(identity) and not table.seats_at(identity)


def _game(
    table: Snapshot, deal: Deal, device: str | None, side: Facing, log_from: int
) -> dict[str, Any]:
    identity, me = side.identity, table.seat_of(side.identity)
    view = deal.game.view(side.seat.position if side.seat else None)
    people, live = people_at(table, None if side.is_shared else me), table.is_playing
    need = need_of(table, deal, view.seat, people)
    # The log stays on a shared screen when the hand is covered, so it has nobody's secrets.
    in_log = replace(view, history=deal.game.view(None).history) if side.is_shared else view
    context: dict[str, Any] = {
        "layout": layout_html(view, interactive=live),
        "side": fragment(
            "live/side.html",
            rows=_scores(table, deal, view, people),
            scoring=view.rules.scoring,
            need=need,
        ),
        "deal": SafeString(deal.id),
        "log": log_html(in_log, people, deal.made_by, log_from),
        "grows": bool(log_from),
        "news": news_html(table, identity),
    }
    if live:
        if side.covered:
            return context | _covered(table, deal, side.covered, view, people)
        mover = side.seat.identity if side.seat else identity
        return context | _turn(table, deal, mover, view, people, side.is_shared)
    awaited = [
        words.isolated(people[s.position].name) for s in table.seats if s.is_here and not s.ready
    ]
    outcome, story = _ending(deal, view.seat, tuple(people), table.length, table.kind)
    context["result"] = fragment(
        "live/result.html",
        key=table.key,
        outcome=outcome,
        podium=outcome.podium if outcome else "",
        need=need,
        story="" if need else story,
        length=table.length,
        has_company=table.kind.has_company,
        between_games=table.status == Table.Status.BETWEEN_GAMES,
        awaited=words.listed(awaited) if me and me.ready else "",
        clock=_clock(table),
        seated=me is not None,
        **panels.draw(panels.RESULT, table, identity),
        **panels.draw(panels.SHARED_RESULT if side.is_shared else (), table, device),
    )
    return context


@cached(256)  # the result is sent again each time that someone is ready to go on
def _ending(
    deal: Deal, seat: int | None, people: tuple[Person, ...], length: int, kind: Kind
) -> tuple[result.Outcome | None, str]:
    view = deal.game.view(seat)
    if not view.is_over:
        return None, ""
    numbers = range(1, deal.number + 1) if length > 1 and kind.replay else ()
    replays = [reverse("match-game", args=[deal.replay_key, number]) for number in numbers]
    outcome = result.result(
        view, people, deal.match_places, length, deal.match_points, replays, kind.has_company
    )
    # The finale is the match's, and the last game's story is in its replay.
    return outcome, "" if seat is None or outcome.podium else story_html(deal.game, seat, people)


def need_of(table: Snapshot, deal: Deal, seat: int | None, people: list[Person]) -> str:
    """From the end of the last game but one, until the match is over."""
    if seat is None or not table.in_match or len(deal.match_places) != table.length - 1:
        return ""
    names = tuple(person.name for person in people)
    return what_you_need(deal.game.rules, deal.match_places, seat, names)


def _own_total(table: Snapshot, deal: Deal, view: View, person: Person) -> SafeString:
    if table.length == 1:
        return SafeString()
    score = earlier_score(deal.earlier_points, person.position)
    total = total_html(view.rules, score_now(view.seats[person.position], view.rules, score))
    return fragment("live/own_total.html", name=person.called, total=total)


def _seal(table: Snapshot) -> str:
    digest = table.deal.seal if table.deal else ""
    return digest and fragment("board/seal.html", digest=digest)


def _scores(
    table: Snapshot, deal: Deal, view: View, people: list[Person]
) -> tuple[tuple[str, str], ...]:
    """The match so far, while a game is played. The result has a sheet of its own."""
    if table.length == 1 or not table.is_playing:
        return ()
    rows = result.standings(people, deal.earlier_places, deal.earlier_points, table.length)
    figure = scoring_words(view.rules).figure
    return tuple(
        (who.called, figure(score_now(view.seats[who.position], view.rules, points)))
        for who, points, _place in rows
    )


def _covered(
    table: Snapshot, deal: Deal, next_up: Sitter, view: View, people: list[Person]
) -> dict[str, Any]:
    """`view` is a watcher's. The seats are arranged as they will be for the next hand."""
    is_due = table.to_move == next_up
    text = "" if is_due and not table.frozen else prompt_text(table, view, people)
    return {
        "seats": seats_html(
            replace(view, seat=next_up.position),
            people,
            earlier=deal.earlier_points,
            with_totals=table.length > 1,
        ),
        "prompt": _own_total(table, deal, view, people[next_up.position])
        + fragment("live/prompt.html", text=text, my_turn=False, above_hand=""),
        "clock": _clock_html(_clock(table)),
        "watching": panels.draw(panels.COVER, table, next_up)["cover"],
    }


def _turn(
    table: Snapshot,
    deal: Deal,
    identity: str | None,
    view: View,
    people: list[Person],
    is_shared: bool,
) -> dict[str, Any]:
    drawn = panels.draw(panels.TURN, table, identity)
    text, above = prompt_text(table, view, people, is_shared), drawn["above_hand"]
    name = me.name if is_shared and (me := table.seat_of(identity)) else ""
    is_due = view.my_turn and not table.frozen
    prompt = fragment("live/prompt.html", text=text, my_turn=is_due, name=name, above_hand=above)
    context: dict[str, Any] = {
        "seats": seats_html(
            view, people, earlier=deal.earlier_points, with_totals=table.length > 1
        ),
        "prompt": prompt,
        "clock": _clock_html(_clock(table)),
        "hand": hand_html(view),
    }
    if view.seat is None:
        watching = fragment(
            "live/watching.html",
            key=table.key,
            may_log_in=may_have_a_seat(table, identity),
            more=drawn["watching"],
        )
        return context | {"watching": watching}
    if view.rules.stuck == "cover":
        context["pile"] = fragment("live/pile.html", pile=pile_html(view, view.seat))
    return context | {
        "prompt": _own_total(table, deal, view, people[view.seat]) + prompt,
        "buttons": _buttons(deal, view, view.seat, drawn["action"]),
        "skip": fragment("live/skip.html", key=table.key) if table.only_cpus_left else "",
        "move_url": _move_url(table.key),
    }


def _buttons(deal: Deal, view: View, seat: int, action: str) -> SafeString:
    """Cover, Give and Stop take the place of Pass."""
    is_covering = view.rules.stuck == "cover"
    if is_covering or (view.my_turn and view.asker is not None):
        move = Move(kind=MoveKind.COVER if is_covering else MoveKind.GIVE)
        return fragment(
            "live/buttons.html",
            kind=move.kind,
            name=words.move_name(move),
            why_not=words.objection(view, move) if view.plays else "",
            waiting=not view.my_turn,
            is_due=view.my_turn and not view.plays,
            rest=f"{deal.id}-{seat}" if is_all_lost(view) else "",
            action=action,
        )
    if view.my_turn and view.is_extra_play:
        return fragment(
            "live/buttons.html", kind=STOP.kind, name=words.move_name(STOP), action=action
        )
    return fragment(
        "live/buttons.html",
        kind=MoveKind.PASS,
        why_not=view.my_turn and words.why_no_pass(view),
        waiting=not view.my_turn,
        pass_eliminates=view.my_turn and view.pass_eliminates,
        is_due=view.my_turn and not view.plays,
        passes_are_free=scoring.passes_are_free(view.rules),
        purse=purse(view.seats[seat], view.rules, earlier_score(deal.earlier_points, seat)),
        action=action,
    )


@cached(1024)
def _move_url(key: str) -> str:
    return escape(reverse("table-move", args=[key]))


def _clock(table: Snapshot) -> tuple[str, str] | None:
    """The seconds left, and the Unix time at which they run out."""
    if (due := duties.deadline(table)) is None:
        return None
    left = max(0, (due - timezone.now()).total_seconds())
    return f"{left:.1f}", f"{due.timestamp():.1f}"


@cached(32)  # long enough for everyone at a table to be sent the same move
def _clock_html(clock: tuple[str, str] | None) -> str:
    return render("live/clock.html", {"clock": clock}) if clock else ""
