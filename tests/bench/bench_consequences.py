"""Whether blunders are explained by what follows, in varied words, with chances that hold.

The blunders are the first 200 in new Standard games between two Easy and two Normal. A word
after the module's name seeds other games, and `--show` prints thirty with their positions.
"""

import os
import random
import re
import sys
import time
from collections import Counter
from itertools import count, islice
from unittest import mock

import django

from rules_engine import Game, Rules, review
from rules_engine.ai import analysis, choose_move, futures, warm_up
from rules_engine.cards import SUITS
from rules_engine.consequences import in_ten

BLUNDERS = 200
LEVELS = "easy", "normal", "easy", "normal"
NAMES = "Ann", "Bo", "Cy", "Di"
LEAST_NAMED, MOST_ALIKE, LEAST_HELD, MOST_EXTRA = 0.5, 0.4, 0.9, 1 / 3
GLANCE, SUSPECT = 0.05, 0.15  # an effort, and a loss of half a blunder that earns a full look
TIMED_GAMES = 3
TOLERANCE = 0.15


def turns(seed, numbers):
    for number in numbers:
        rng = random.Random(f"{seed} {number}")
        game = Game.deal(Rules(), len(LEVELS), rng)
        while not game.is_over:
            view = game.view(game.turn)
            move = choose_move(view, LEVELS[game.turn], rng)
            yield view, move
            game = game.play(move)


def blunders(seed):
    for view, move in turns(seed, count()):
        if len(view.legal_moves()) > 1:
            points = analysis.evaluate(view, random.Random(seed), GLANCE).points
            if max(points.values()) - points[move] >= SUSPECT:
                verdict = review.judge(view, move)
                if verdict.mark is review.Mark.BLUNDER:
                    yield view, verdict


def extra_time(seed):
    """Of whole reviews, the processor time spent on explaining, as a share of the rest."""
    explaining, explained = [], review.explained

    def timed(*args):
        began, verdict = time.process_time(), explained(*args)
        explaining.append(time.process_time() - began)
        return verdict

    played, start = list(turns(seed, range(TIMED_GAMES))), time.process_time()
    with mock.patch.object(review, "explained", timed):
        for view, move in played:
            review.judge(view, move)
    return sum(explaining) / (time.process_time() - start - sum(explaining))


def opening(text):
    """The first sentence, with its cards, numbers and names blanked."""
    first = text.replace("\u2068", "").replace("\u2069", "").split(". ")[0].rstrip(".")
    blanked = re.sub(rf"[♠♥♦♣]\w+|\d+%?|\b({'|'.join(NAMES)})\b", "_", first)
    return re.sub(r"_((, | and )_)+", "_", blanked).replace("times", "time")


def misses(view, found, stated):
    """How far each of the two chances, as the words round it, is from that on fresh deals."""
    check = analysis.futures(view, found.moves, random.Random(f"check {view.history}"))
    check.rehearse()
    # Longer chains, or the check would share any bias of short ones.
    with mock.patch.multiple(futures, BURN_IN=4 * futures.BURN_IN, STEPS=2 * futures.STEPS):
        fresh = found.measured(*check.afresh())
    return [
        abs(stated(found.after_better) / 10 - fresh.after_better),
        abs(stated(found.after_worse) / 10 - fresh.after_worse),
    ]


def show(number, remark):
    view, tip = remark.view, remark.explanation.tip

    def labels(cards):
        return " ".join(card.label for card in sorted(cards)) or "-"

    print(f"\n{number}. You are {NAMES[view.turn]}, and hold {labels(view.hand)}")
    for suit in SUITS:
        print("   down:", labels(card for card in view.layout.down if card.suit == suit))
    for name, seat in zip(NAMES, view.seats, strict=True):
        print(f"   {name}: {seat.cards} cards, {seat.passes_left} passes left")
    print("  ", " ".join(remark.shown).replace("\u2068", "").replace("\u2069", ""))
    columns = {"win": "You win", "eliminated": "Eliminated"}
    for key, title in (columns | {"points": "Points"} if remark.needs_points else columns).items():
        print(f"   {title}:", *(f"{each['shown']} {each[key]}" for each in remark.stakes()))
    print("   Tip:", tip.name if tip else "none")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from games.coach.remarks import Remark

    warm_up()
    seed = next((word for word in sys.argv[1:] if word != "--show"), "consequences")
    found = list(islice(blunders(seed), BLUNDERS))
    remarks = [Remark(verdict, view, NAMES) for view, verdict in found]
    told = [(r.view, r.explanation.consequence) for r in remarks if r.explanation.consequence]
    named = sum(each.rival is not None for _, each in told) / len(remarks)
    openings = Counter(opening(remark.shown[1]) for remark in remarks)
    alike = max(openings.values()) / len(remarks)
    worst = [max(misses(view, each, in_ten)) for view, each in told]
    held = sum(miss <= TOLERANCE for miss in worst) / len(worst)
    extra = extra_time(seed)

    print(f"{named:.1%} of {len(remarks)} blunders name a rival and what happens to them")
    print(dict(Counter(each.kind.value for _, each in told)))
    print(dict(Counter(verdict.theme.value for _, verdict in found)))
    print(f"{alike:.1%} share the commonest of {len(openings)} openings: {openings.most_common(1)}")
    print(f"{held:.1%} of {len(told)} have both chances within {TOLERANCE}; worst {max(worst):.2f}")
    print(f"reviews take {extra:.1%} longer")
    if "--show" in sys.argv:
        for number, remark in enumerate(random.Random(0).sample(remarks, 30), 1):
            show(number, remark)
    is_met = named >= LEAST_NAMED and alike <= MOST_ALIKE and held >= LEAST_HELD
    return 0 if is_met and extra <= MOST_EXTRA else 1


if __name__ == "__main__":
    sys.exit(main())
