"""What decided a finished game for one seat, now that every hand is open."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules_engine.cards import JOKER, Card
from rules_engine.game import Game
from rules_engine.layout import Layout
from rules_engine.moves import MoveKind, Turn

ROUNDS_WORTH_TELLING = 2


class Block(NamedTuple):
    """`holder` could have played `card` on `rounds` turns, and kept it from `blocked`."""

    holder: int
    card: Card
    rounds: int
    blocked: int
    waiting: tuple[Card, ...]  # behind it on every one of those turns, nearest first
    until: int  # how many moves came before the last of those turns


class Shut(NamedTuple):
    """A tunnel closed a row at `card`, and so `stranded` had to wait for the long way round."""

    card: Card
    stranded: tuple[Card, ...]


class PassesRanOut(NamedTuple):
    forced: int
    chosen: int


class Race(NamedTuple):
    """When `first` finished, `second` still had `cards`."""

    first: int
    second: int
    cards: int


class Outlasted(NamedTuple):
    """Everyone else was eliminated."""


class Cut(NamedTuple):
    """`coverer` covered `card`, and so `loser` could never play `lost`."""

    coverer: int
    card: Card
    loser: int
    lost: tuple[Card, ...]  # in hand then, and not lost already; nearest first
    pips: int  # of those


class Margin(NamedTuple):
    """The pips that a seat covered, beside those of the winner or of the winner's closest rival."""

    pips: int
    rival: int
    rivals_pips: int


class Burden(NamedTuple):
    """`giver` gave `card`, and it was still in that hand when `first` finished."""

    giver: int
    card: Card
    first: int


Story = Block | Shut | PassesRanOut | Race | Outlasted | Cut | Margin | Burden


class _Step(NamedTuple):
    """A turn, and the table as it found it; but a gift has changed hands."""

    before: int  # moves
    turn: Turn
    hands: tuple[frozenset[Card], ...]
    layout: Layout


def stories(game: Game) -> tuple[Story, ...]:
    """By seat."""
    if not game.is_over:
        raise ValueError("the game is not over")
    steps = list(_steps(game))
    if game.rules.stuck == "cover":
        cuts = list(_cuts(game, steps))
        return tuple(_covering_story(game, cuts, seat) for seat in range(game.players))
    # The opening 7 is a first turn's only move, so nothing was kept back then.
    is_forced = game.rules.opening_card is not None and not game.rules.lay_sevens
    blocks = list(_blocks(steps[is_forced:]))
    return tuple(_story(game, steps, blocks, seat) for seat in range(game.players))


def _steps(game: Game) -> Iterator[_Step]:
    """Following the turns is far quicker than playing them again."""
    dealt = game.as_dealt()
    hands, layout = list(dealt.hands), dealt.layout
    for before, turn in enumerate(game.history):
        if turn.given_to is not None and (gift := turn.move.card):
            hands[turn.seat] -= {gift}
            hands[turn.given_to] |= {gift}
        yield _Step(before, turn, tuple(hands), layout)
        spot = turn.move.joker_spot
        if down := turn.cards_down:
            hands[turn.seat] = hands[turn.seat].difference(down)
            layout = layout.with_cards(down)
        if turn.eliminated:
            hands[turn.seat] = frozenset()
        elif turn.move.kind is MoveKind.COVER:
            hands[turn.seat] -= {turn.move.card}
        elif spot and turn.answered_by is None:
            layout = layout.with_dead(spot)
        elif spot and turn.answered_by is not None:
            hands[turn.seat] -= {JOKER}
            hands[turn.answered_by] = hands[turn.answered_by] - {spot} | {JOKER}


def _story(game: Game, steps: list[_Step], blocks: list[Block], seat: int) -> Story:
    me, given_up = game.seats[seat], dict(game.given_up)
    finishes = [step for step in steps if step.turn.went_out]
    if me.eliminated:
        last = next(step for step in steps if step.turn.seat == seat and step.turn.eliminated)
        passes, cause = _passes(game, steps, seat), _hindrance(steps, blocks, seat, last)
        return cause if cause and passes.forced > passes.chosen else passes
    if not finishes:
        return Outlasted()

    if me.place == 1:
        hands = finishes[0].hands
        stuck = frozenset().union(*hands, *given_up.values())
        rivals = (rival for rival, hand in enumerate(hands) if hand and rival != seat)
        closest = min(rivals, key=lambda rival: len(hands[rival]))
        mine = [block for block in blocks if block.holder == seat]
        return _longest(mine, stuck, _closings(steps, finishes[0])) or Race(
            seat, closest, len(hands[closest])
        )

    ahead = [step for step in finishes if game.places[step.turn.seat] < game.places[seat]][-1]
    race = Race(ahead.turn.seat, seat, len(ahead.hands[seat]))
    return _hindrance(steps, blocks, seat, ahead) or _burden(steps, seat, ahead) or race


def _burden(steps: list[_Step], seat: int, decided: _Step) -> Burden | None:
    """The gift that this hand had been stuck with for longest."""
    stuck = decided.hands[seat] - decided.layout.open
    turns = (step.turn for step in steps[: decided.before])
    latest = {turn.move.card: turn for turn in turns if turn.given_to == seat}
    for card, turn in latest.items():
        if card in stuck:
            return Burden(turn.seat, card, decided.turn.seat)
    return None


def _cuts(game: Game, steps: list[_Step]) -> Iterator[Cut]:
    dead: set[Card] = set()
    for step in steps:
        if step.turn.move.kind is MoveKind.COVER and (card := step.turn.move.card):
            behind = [each for each in step.layout.beyond(card) if each not in dead]
            dead.update(behind, [card])
            for seat, hand in enumerate(step.hands):
                if lost := tuple(each for each in behind if each in hand):
                    yield Cut(step.turn.seat, card, seat, lost, sum(map(game.rules.rank, lost)))


def _covering_story(game: Game, cuts: list[Cut], seat: int) -> Cut | Margin:
    pips = [state.lost for state in game.seats]
    rival = min((other for other in range(game.players) if other != seat), key=pips.__getitem__)
    if game.places[seat] == 1:
        telling = [cut for cut in cuts if cut.coverer == seat and cut.loser == rival]
    else:
        telling = [cut for cut in cuts if cut.loser == seat]
    margin = Margin(pips[seat], rival, pips[rival])
    return max(telling, key=lambda cut: cut.pips, default=None) or margin


def _hindrance(
    steps: list[_Step], blocks: list[Block], seat: int, decided: _Step
) -> Block | Shut | None:
    """What kept cards in this hand until the turn that `decided` its place."""
    hand, closings = decided.hands[seat], _closings(steps, decided)
    against = [block for block in blocks if block.blocked == seat]
    stuck = hand - decided.layout.open
    shut = [
        Shut(end, stranded)
        for end, step in closings.items()
        if (stranded := tuple(card for card in _set_back(step.layout, end) if card in stuck))
    ]
    worst = max(shut, key=lambda each: len(each.stranded), default=None)
    return _longest(against, hand, closings) or worst


def _closings(steps: list[_Step], decided: _Step) -> dict[Card, _Step]:
    """Each end that a tunnel had closed by then, and the first turn that found it so."""
    found: dict[Card, _Step] = {}
    for step in steps[: decided.before + 1]:
        for end in sorted(step.layout.closed_ends):
            found.setdefault(end, step)
    return found


def _set_back(layout: Layout, end: Card) -> list[Card]:
    """The spots that were nearer to a closed end than they are to the open one."""
    run = layout.row(end.suit).run
    way = 1 if end.step(-1) in run else -1
    gap = [end.step(way * steps) for steps in range(len(layout.spots(end.suit)) - len(run))]
    return gap[: len(gap) // 2]


def _passes(game: Game, steps: list[_Step], seat: int) -> PassesRanOut:
    view = replace(game.view(seat), turn=seat, is_over=False)
    could_play = [
        bool(replace(view, hand=step.hands[seat], layout=step.layout).plays)
        for step in steps
        if step.turn.seat == seat and step.turn.move.is_pass
    ]
    return PassesRanOut(could_play.count(False), could_play.count(True))


def _longest(
    blocks: list[Block], stuck: frozenset[Card], closings: dict[Card, _Step]
) -> Block | None:
    """A block decided something only if a card behind it was still `stuck` at the end.

    Once a tunnel has closed its row, those cards are reached from the other side.
    """
    closed_at = {end.suit: step.before for end, step in closings.items()}
    telling = (
        block
        for block in blocks
        if stuck.intersection(block.waiting) and closed_at.get(block.card.suit, 0) <= block.until
    )
    return max(telling, key=lambda block: (block.rounds, len(block.waiting)), default=None)


def _blocks(steps: list[_Step]) -> Iterator[Block]:
    kept_back: dict[tuple[int, Card], list[_Step]] = {}
    for step in steps:
        holder, played = step.turn.seat, step.turn.move.card
        if step.turn.is_in_order:
            for card in sorted(step.hands[holder] & step.layout.open - {played}):
                kept_back.setdefault((holder, card), []).append(step)
        elif step.turn.is_extra and played and (turns := kept_back.get((holder, played))):
            turns.pop()  # it went down in that round after all
    for (holder, card), turns in kept_back.items():
        for seat in range(len(steps[0].hands)):
            met = [step for step in turns if step.hands[seat]]
            if seat != holder and len(met) >= ROUNDS_WORTH_TELLING:
                behind = (
                    c for c in _behind(met[-1].layout, card) if all(c in s.hands[seat] for s in met)
                )
                # In a tunnel, a spot can open and close again.
                if waiting := tuple(c for c in behind if all(c not in s.layout.open for s in met)):
                    yield Block(holder, card, len(met), seat, waiting, met[-1].before)


def _behind(layout: Layout, spot: Card) -> Iterator[Card]:
    """The spots from an open one to the end of its row."""
    if layout.six_then_eight:
        yield from layout.beyond(spot)
        return
    run = layout.row(spot.suit).run
    for way in (-1, 1):
        card, end = spot, layout.end(spot.suit, way)
        while card != end and (card := card.step(way)) not in run:
            yield card
