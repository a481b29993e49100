"""What comes of the better move in the playouts, as the coach puts it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import words
from games.words import Naming, move_phrase
from rules_engine import Move, View
from rules_engine.consequences import Consequence, Kind, in_ten, keeps_a_block


def told(view: View, found: Consequence, names: Sequence[str], name: Naming) -> str:
    """What to do, and how often the consequence then follows."""
    text = _sentence(view, found)
    if found.kind is Kind.RUNS_OUT and found.cards:
        text += " " + _("By then {rival} has usually given up the {cards} that you need.")
    return text.format(
        choice=_choice(view, *found.moves, name),
        rival="" if found.rival is None else words.isolated(names[found.rival]),
        cards=words.all_of([name(card) for card in found.cards]) if found.cards else "",
        good=in_ten(found.after_better),
        bad=in_ten(found.after_worse),
    )


def _sentence(view: View, found: Consequence) -> str:
    if found.rival is None:
        return ngettext(
            "{choice}, and you are eliminated {good} time in 10, not {bad}.",
            "{choice}, and you are eliminated {good} times in 10, not {bad}.",
            in_ten(found.after_better),
        )
    times = in_ten(found.after_better)
    if found.kind is Kind.AHEAD:
        return ngettext(
            "{choice}, and you finish ahead of {rival} {good} time in 10, not {bad}.",
            "{choice}, and you finish ahead of {rival} {good} times in 10, not {bad}.",
            times,
        )
    if found.kind is Kind.RELEASES:
        return ngettext(
            "{choice}, and {rival} has to release the {cards} that you need {good} time in 10, "
            "not {bad}.",
            "{choice}, and {rival} has to release the {cards} that you need {good} times in 10, "
            "not {bad}.",
            times,
        )
    # What the rival's dots show is the cue to look for next time.
    rival = view.seats[found.rival]
    if rival.passes_used and rival.passes_left == 1:
        return ngettext(
            "{choice}, and {rival}, with one pass left, runs out and is eliminated "
            "{good} time in 10, not {bad}.",
            "{choice}, and {rival}, with one pass left, runs out and is eliminated "
            "{good} times in 10, not {bad}.",
            times,
        )
    if rival.passes_used and rival.passes_left:
        return ngettext(
            "{choice}, and {rival}, who has begun to pass, runs out and is eliminated "
            "{good} time in 10, not {bad}.",
            "{choice}, and {rival}, who has begun to pass, runs out and is eliminated "
            "{good} times in 10, not {bad}.",
            times,
        )
    if rival.passes_left:
        return ngettext(
            "{choice}, and {rival} runs out of passes and is eliminated {good} time in 10, "
            "not {bad}.",
            "{choice}, and {rival} runs out of passes and is eliminated {good} times in 10, "
            "not {bad}.",
            times,
        )
    return ngettext(
        "{choice}, and {rival} gets stuck and is eliminated {good} time in 10, not {bad}.",
        "{choice}, and {rival} gets stuck and is eliminated {good} times in 10, not {bad}.",
        times,
    )


def _choice(view: View, better: Move, worse: Move, name: Naming) -> str:
    if better.is_pass and worse.joker_spot:
        text = _("Pass instead of playing {worse}")
    elif better.is_pass:
        text = _("Pass to keep {worse}")
    elif worse.is_pass:
        text = _("Play {better} instead of passing")
    elif keeps_a_block(view, better, worse):
        text = _("Play {better} to keep {worse}")
    else:
        text = _("Play {better} instead of {worse}")
    return text.format(better=move_phrase(better, name), worse=move_phrase(worse, name))
